#include "game/play/best_move.hpp"

namespace fourfold::core {

/// A move reaches the score if the opponent cannot get more than its negative, which is one test.
std::optional<int> move_that_reaches(Solver& solver, const Position& position, int score,
                                     const Moves& moves, Budget& budget,
                                     const ThreadContext& context) {
  for (const int column : moves) {
    if (column == moves.back()) return column;
    const Bounds reply = solver.test(position.after(column), 1 - score, budget, context);
    if (reply.upper <= -score) return column;
    if (!reply.decides(1 - score)) break;
  }
  return std::nullopt;
}

}  // namespace fourfold::core
