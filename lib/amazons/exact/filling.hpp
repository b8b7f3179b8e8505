#pragma once

#include "amazons/exact/outcome_table.hpp"
#include "amazons/state/limits.hpp"

namespace fourfold::core::amazons {

struct Filling {
  std::vector<Move> moves;
  bool is_longest = false;  ///< Proven, and not just the longest found within the allowance.
};

/// The most moves that can be made in a territory, which is a board with no waiter. That may be
/// fewer than its squares.
Filling fill(const Bitboards<>& territory, OutcomeTable& table, Allowance& allowance);
/// Only their number, which is always the greatest. Throws Allowance::Spent.
int moves_in(const Bitboards<>& territory, OutcomeTable& table, Allowance& allowance);

}  // namespace fourfold::core::amazons
