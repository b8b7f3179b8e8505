#pragma once

#include <optional>
#include <string_view>

#include "plumbing/base/text.hpp"

namespace fourfold::core {

constexpr std::string_view outcome_name(int score) {
  return score > 0 ? "win" : score < 0 ? "loss" : "draw";
}

/// 1, 0 or -1 for one of those names, in any case.
inline std::optional<int> parse_outcome(std::string_view text) {
  for (const int outcome : {-1, 0, 1}) {
    if (to_lower(text) == outcome_name(outcome)) return outcome;
  }
  return std::nullopt;
}

}  // namespace fourfold::core
