#pragma once

#include <vector>

#include "amazons/state/limits.hpp"
#include "amazons/state/state.hpp"

namespace fourfold::core::amazons {

/// Queens and the empty squares that they are joined to, through each other too. Nothing played
/// outside a region ever changes it.
struct Region {
  Squares queens = 0;
  Squares empty = 0;
};

/// The regions that have both a queen and an empty square.
std::vector<Region> regions_of(Squares queens, Squares empty);

struct Filling {
  std::vector<Move> moves;
  bool is_longest = false;  ///< Proven, and not just the longest found within the allowance.
};

/// The most moves that one side's queens can make in a region. That may be fewer than its squares.
Filling fill(const Region& region, Allowance& allowance, std::size_t memory);

}  // namespace fourfold::core::amazons
