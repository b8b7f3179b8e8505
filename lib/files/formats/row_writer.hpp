#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "files/formats/cell.hpp"

namespace fourfold::core {

/// The notes of a run's output keep these numbers.
enum class OutputFormat { kText, kCsv, kJsonLines, kNpz };

/// The format that a file's name asks for; text if it asks for none.
OutputFormat format_of_name(std::string_view path);

/// Writes rows as text, csv or jsonl, one for one.
///
/// A row has our own fields, and then the user's other columns. A field that is null is empty in
/// csv, and in text it shows the text that it has. In text and csv, the items of a list are fields.
class RowWriter {
 public:
  using Row = std::span<const Cell>;

  explicit RowWriter(OutputFormat format) : format_(format) {}

  /// Fixes the columns of csv, and gives its header.
  std::string begin(Row fields, Row extras);
  /// `error` is empty unless the row is refused. Any number of threads may call at once.
  void write(Row fields, Row extras, const std::string& error, std::string& out) const;
  /// What a row with these fields starts with, whatever its other columns and its cause are.
  void write_start(Row fields, const std::string& error, std::string& out) const;
  /// The first of the columns that has no place in the output.
  [[nodiscard]] const Cell* left_out(Row extras) const;

 private:
  void write_fields(Row fields, std::string& out) const;
  [[nodiscard]] std::optional<std::size_t> column_of(Row extras, std::size_t place) const;

  OutputFormat format_;
  std::vector<std::string> extra_names_;
  std::map<std::string, std::size_t> columns_;
};

}  // namespace fourfold::core
