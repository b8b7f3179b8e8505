#pragma once

#include "amazons/exact/solver.hpp"
#include "amazons/search/move_table.hpp"
#include "amazons/search/search.hpp"
#include "amazons/search/tree.hpp"

namespace fourfold::core::amazons {

/// Finds moves: exactly where little is still fought over, and otherwise by a search.
class Engine {
 public:
  explicit Engine(const SearchSetup& setup = {});

  /// Returns within `limits.seconds`, given a millisecond or two for finding any move at all.
  Analysis analyse(const State& state, Limits limits);

 private:
  /// Nothing if the squares that are fought over cannot be solved within the limits.
  std::optional<Analysis> solve(const State& state, Squares contested, const Limits& limits);
  /// All the territories of the side to move.
  Filling fill_territories(const State& state, const Limits& limits, std::uint64_t& nodes);

  SearchSetup setup_;
  Solver solver_;
  // Only the one that its method needs.
  std::optional<Tree> tree_;
  std::optional<MoveTable> table_;
};

/// The empty squares of the regions that have queens of both sides.
Squares contested_squares(const State& state);

}  // namespace fourfold::core::amazons
