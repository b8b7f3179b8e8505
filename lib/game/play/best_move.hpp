#pragma once

#include <optional>

#include "game/search/solver.hpp"

namespace fourfold::core {

/// Of all legal `moves`, the first that scores at least `score`. The position must be proven to
/// reach that score. Nothing if the game is over, or if the budget runs out.
inline std::optional<int> move_that_reaches(Solver& solver, const Position& position, int score,
                                            const Moves& moves, Budget& budget,
                                            const ThreadContext& context) {
  for (const int column : moves) {
    if (column == moves.back()) return column;
    // It reaches the score if the opponent cannot get more than its negative, which is one test.
    const Bounds reply = solver.test(position.after(column), 1 - score, budget, context);
    if (reply.upper <= -score) return column;
    if (!reply.decides(1 - score)) break;
  }
  return std::nullopt;
}

/// What a move must score to keep a position's exact score or, if `weak`, its outcome. Then all
/// losses are alike.
constexpr int least_to_keep(int score, bool weak) {
  return !weak ? score : score < 0 ? 1 - kInfiniteScore : outcome_of(score);
}

/// The most central move that keeps it, the left one on a tie.
inline std::optional<int> best_move(Solver& solver, const Position& position, int score, bool weak,
                                    Budget& budget, const ThreadContext& context) {
  return move_that_reaches(solver, position, least_to_keep(score, weak), position.legal_moves(),
                           budget, context);
}

/// The order in which a player tries its moves. For an outcome it is that of the search, so the
/// move is one that has just been proven.
inline Moves moves_to_try(Solver& solver, const Position& position, int score, bool weak,
                          const ThreadContext& context) {
  return weak ? solver.promising_moves(position, score > 0 ? 1 : 0, context)
              : position.legal_moves();
}

/// The first in that order that keeps it.
inline std::optional<int> move_that_keeps(Solver& solver, const Position& position, int score,
                                          bool weak, Budget& budget, const ThreadContext& context) {
  return move_that_reaches(solver, position, least_to_keep(score, weak),
                           moves_to_try(solver, position, score, weak, context), budget, context);
}

}  // namespace fourfold::core
