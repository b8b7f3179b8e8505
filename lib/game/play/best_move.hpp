#pragma once

#include <optional>

#include "game/search/solver.hpp"

namespace fourfold::core {

/// The most central move that scores at least `score`, the left one on a tie. The position must be
/// proven to reach that score. Nothing if the game is over, or if the budget runs out.
std::optional<int> move_that_reaches(Solver& solver, const Position& position, int score,
                                     Budget& budget, const ThreadContext& context);

/// The same for a position's exact score or, if `weak`, for its outcome.
inline std::optional<int> best_move(Solver& solver, const Position& position, int score, bool weak,
                                    Budget& budget, const ThreadContext& context) {
  // Where only the outcome counts, all losses are alike.
  return move_that_reaches(solver, position, weak && score < 0 ? 1 - kInfiniteScore : score, budget,
                           context);
}

}  // namespace fourfold::core
