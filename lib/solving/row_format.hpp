#pragma once

#include <memory>
#include <string>
#include <vector>

#include "records/record_feed.hpp"
#include "solving/fields.hpp"

namespace fourfold {

enum class OutputFormat { kText, kCsv, kJsonLines };

/// One position on its way from input to output.
struct Row : FedRecord {
  Answer answer;
};

/// Turns rows into output. Each gives exactly one row there, refused or not.
class RowFormat {
 public:
  virtual ~RowFormat() = default;

  /// What comes before the rows. Called once, before `format`, with the first record if there is
  /// one.
  virtual std::string begin(const RawRecord* /*first*/) { return {}; }
  /// Appends the row's lines. Any number of threads may call at once.
  virtual void format(const Row& row, std::string& out) const = 0;
  /// The name of one of the record's other columns that has no place in the output, or nothing.
  [[nodiscard]] virtual std::optional<std::string> homeless_extra(const RawRecord& /*raw*/) const {
    return std::nullopt;
  }
};

std::unique_ptr<RowFormat> make_row_format(OutputFormat format, std::vector<Field> fields,
                                           Board board, bool zero_based);

}  // namespace fourfold
