#pragma once

#include <optional>
#include <string_view>

#include "records/record.hpp"

namespace fourfold {

struct ScoredLine {
  std::string_view position;
  std::optional<int> score;
};

/// Tells a record's position from a score that follows it on its line.
ScoredLine split_line(const RawRecord& raw, const Dialect& dialect);

/// Also as spreadsheets and data frames write it.
std::optional<int> parse_score(std::string_view text);

}  // namespace fourfold
