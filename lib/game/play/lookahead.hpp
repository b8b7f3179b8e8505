#pragma once

#include <cstdint>

#include "game/search/solver.hpp"

namespace fourfold::core {

struct Lookahead {
  int depth = 1;  ///< The plies that are searched. A win in two more is seen as well.
  int noise = 0;  ///< The most that chance adds to a move's evaluation.
  std::uint64_t seed = 0;
};

struct FoundMove {
  int column = 0;
  bool is_proven_best = false;
};

/// Chooses a move by an alpha-beta search that evaluates the positions at its horizon, and goes
/// deeper for as long as the budget lasts. It shares no table with the solver, so no guess can
/// reach a score. The mover must have a safe move, and no win at once.
FoundMove look_ahead(const Position& position, const Lookahead& lookahead, Budget& budget,
                     const Heartbeat& heartbeat);

}  // namespace fourfold::core
