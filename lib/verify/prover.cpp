#include "verify/prover.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "proof/checker.hpp"

namespace fourfold {
namespace {

/// Any move that reaches the target will do, but they differ greatly in how much is left to prove.
/// Threats take choices from the opponent, and answering on top leads back to known positions.
int promise_of(const Position& position, int column, int last_column) {
  const Board board = position.board();
  const Position child = position.after(column);
  const Bits threats = board.completing_cells(child.waiter()) & ~child.occupied();
  const Bits playable = child.occupied() + board.bottom_row();
  return 4 * count_bits(threats) + 8 * count_bits(threats & playable) +
         (column == last_column ? 2 : 0);
}

int choose_move(Solver& solver, const Moves& moves, int target, const ThreadContext& context) {
  const Position position(solver.options().board, moves);
  std::vector<std::pair<int, int>> ranked;
  for (const int column : position.legal_moves()) {
    if (position.after(column).can_win_at_once()) continue;
    ranked.emplace_back(promise_of(position, column, moves.empty() ? -1 : moves.back()), column);
  }
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  Budget unlimited;
  for (const auto& move : ranked) {
    if (&move == &ranked.back() ||
        solver.test(position.after(move.second), 1 - target, unlimited, context).upper <= -target) {
      return move.second;
    }
  }
  return -1;
}

}  // namespace

Proof prove(Solver& solver, const Moves& moves, std::size_t limit, const Observer& observer) {
  const Board board = solver.options().board;
  Proof proof{board.width(), board.height(), moves};
  for_each_job(solver, "solving", 1, observer,
               [&](std::size_t /*job*/, const ThreadContext& context) {
                 proof.score = solver.score(Position(board, moves), {}, context);
               });

  std::atomic<std::uint64_t> choices = 0;
  const auto make_strategy = [&](std::size_t job, const ThreadContext& context) {
    const bool is_mover = job == 0;
    Strategy& strategy = is_mover ? proof.of_mover : proof.of_waiter;
    play_strategy(proof, is_mover ? Side::kMover : Side::kWaiter, [&](const Moves& game) {
      if (strategy.size() >= limit) {
        throw InputError(fmt::format(
            "the proof would be too large: a strategy needs more than the limit of {} choices, "
            "which --proof-limit sets",
            limit));
      }
      if (++choices % 256 == 0) context.heartbeat();
      const int column = choose_move(solver, game, is_mover ? proof.score : -proof.score, context);
      strategy += static_cast<char>(column);
      return column;
    });
  };
  for_each_job(
      solver, "proving", 2,
      [&](const Progress& jobs) {
        observer({jobs.stage, choices, 0});
      },
      make_strategy);
  return proof;
}

}  // namespace fourfold
