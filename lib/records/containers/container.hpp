#pragma once

// A container cuts a file into rows of fields. What they mean is left to the layout.

#include <memory>

#include "records/read_options.hpp"
#include "records/record.hpp"
#include "streams/line_source.hpp"

namespace fourfold::core {

constexpr std::size_t kMostColumns = 65536;

/// Every function here may throw Pending, and is then called again. An InputError refuses the rest
/// of the file.
class Container {
 public:
  virtual ~Container() = default;
  /// Fills a record that has been cleared; false at the end.
  virtual bool next(RawRecord& record) = 0;
  /// Such as "a table"; empty for plain lines.
  [[nodiscard]] virtual std::string name() const = 0;
  /// Known only to arrays.
  [[nodiscard]] virtual std::optional<std::uint64_t> row_count() const { return std::nullopt; }
};

/// The lines of a file that have something to say.
class ContentLines {
 public:
  ContentLines(std::unique_ptr<ByteSource> bytes, const std::string& name,
               const ReadOptions& options);

  LineSource& all() { return lines_; }
  [[nodiscard]] const LineSource& all() const { return lines_; }
  /// The file's bytes, if it can be read again. Then a look far ahead keeps nobody waiting.
  [[nodiscard]] const std::optional<StoredBytes>& stored() const { return stored_; }

  /// Passes over blank lines and comments, and shows the next line without taking it. A line that
  /// starts with `#` is no comment if it is a row of `columns` cells, or has a position in a cell.
  std::optional<std::string_view> look(std::optional<char> delimiter = {}, std::size_t columns = 0);
  /// Numbers the record by that line. One over the limit is taken and refused, and gives false.
  bool start(RawRecord& record, std::string_view line);

  [[nodiscard]] bool is_filler(std::string_view line, std::optional<char> delimiter = {},
                               std::size_t columns = 0) const;
  /// Takes a line that gives no record. Throws InputError if they never seem to end.
  void pass_over(std::string_view line);

 private:
  std::optional<StoredBytes> stored_;
  LineSource lines_;
  BoardSize board_;
  bool weak_ = false;
  std::uint64_t lines_passed_ = 0;
  std::uint64_t bytes_passed_ = 0;
};

/// Without a comment, or the empty cells that a spreadsheet adds.
std::string content_of(std::string_view line);

/// Chooses the container by the first bytes and lines. Null if there is nothing but comments.
std::unique_ptr<Container> open_container(ContentLines& input, const ReadOptions& options);

// These give null if the input is not theirs.

std::unique_ptr<Container> try_numpy(ContentLines& input, const ReadOptions& options);
std::unique_ptr<Container> try_json(ContentLines& input, const ReadOptions& options);
std::unique_ptr<Container> try_table(ContentLines& input, const ReadOptions& options);
std::unique_ptr<Container> open_lines(ContentLines& input, const ReadOptions& options);

/// Whether the line is one row of a drawn board.
bool is_grid_row(std::string_view line, BoardSize board);

/// Whether an array of values is one board in planes, rather than two or three boards.
bool is_one_board(std::string_view text, BoardSize board);

}  // namespace fourfold::core
