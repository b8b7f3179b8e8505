#include "amazons/state/perft.hpp"

#include <atomic>

#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core::amazons {
namespace {

std::uint64_t count_moves(const State& state) {
  std::uint64_t moves = 0;
  for (const Square from : each(state.queens(state.mover()))) {
    for (const Square to : each(queen_reach(from, state.empty())))
      moves += count(state.targets(from, to));
  }
  return moves;
}

std::uint64_t count_sequences(const State& state, int depth, const Heartbeat& heartbeat) {
  if (depth <= 1) return depth == 1 ? count_moves(state) : 1;
  heartbeat();
  std::uint64_t sequences = 0;
  for (const Move move : state.legal_moves())
    sequences += count_sequences(state.after(move), depth - 1, heartbeat);
  return sequences;
}

}  // namespace

std::uint64_t perft(const State& state, int depth, int threads, const Observer& observer) {
  if (depth == 0) return 1;
  const std::vector<Move> moves = state.legal_moves();
  std::atomic<std::uint64_t> sequences = 0;
  for_each_index("counting", moves.size(), threads, observer,
                 [&](std::size_t move, const ThreadContext& context) {
                   sequences +=
                       count_sequences(state.after(moves[move]), depth - 1, context.heartbeat);
                 });
  return sequences;
}

}  // namespace fourfold::core::amazons
