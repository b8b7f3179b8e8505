#pragma once

#include <optional>
#include <string_view>

#include "records/record.hpp"

namespace fourfold::core {

struct ScoredLine {
  std::string_view position;
  std::optional<int> score;
  bool is_outcome = false;  ///< The score was a word, such as `win`.
  std::string_view stray;   ///< What stands in the place of a score, and is none.
};

/// Tells a record's position from a score that follows it on its line.
ScoredLine split_line(const RawRecord& raw, const Dialect& dialect);

/// A whole number, also as spreadsheets and data frames write it: `5.00`, `5,0` or `5e+00`.
std::optional<int> parse_score(std::string_view text);

/// `-3..5` or `~4`, which solve prints where it has no exact score.
bool is_inexact_score(std::string_view text);

}  // namespace fourfold::core
