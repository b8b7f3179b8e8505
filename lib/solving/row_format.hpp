#pragma once

#include <memory>
#include <string>
#include <vector>

#include "records/record_feed.hpp"
#include "solving/fields.hpp"
#include "solving/review.hpp"

namespace fourfold::core {

enum class OutputFormat { kText, kCsv, kJsonLines, kNpz };

/// One position on its way from input to output.
struct Row : FedRecord {
  Answer answer;
  Review review;  ///< Instead, if the row is a game.
};

constexpr Cause kColumnLeftOut{"column left out"};

/// Turns rows into output.
class RowFormat {
 public:
  virtual ~RowFormat() = default;

  /// What comes before the rows. Called once, before `format`, with the first record if there is
  /// one.
  virtual std::string begin(const RawRecord* /*first*/) { return {}; }
  /// Appends the row's lines. Any number of threads may call at once.
  virtual void format(const Row& row, std::string& out) const = 0;
  /// Says which of the record's other columns has no place in the output, if any.
  [[nodiscard]] virtual std::optional<std::string> left_out(const RawRecord& /*raw*/) const {
    return std::nullopt;
  }
};

/// Text, csv or jsonl, in which each row gives exactly one, refused or not.
std::unique_ptr<RowFormat> make_row_format(OutputFormat format, std::vector<Field> fields,
                                           BoardSize board, bool zero_based);

}  // namespace fourfold::core
