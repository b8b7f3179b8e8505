#pragma once

#include "amazons/exact/solver.hpp"
#include "long_solve/checkpoint/checkpoint.hpp"
#include "long_solve/checkpoint/results.hpp"

namespace fourfold::core::amazons {

/// A solver that keeps its costly results for a checkpoint. They are all that a later run needs:
/// the search passes over them, and is soon about where it was.
///
/// A checkpoint asks whether a score reaches a target. Here that is the spare moves that can be
/// done without, so the target is minus the spare moves.
class ResumableSolver final : public Solver, public checkpoint::Resumable {
 public:
  ResumableSolver(int threads, std::size_t memory, bool keeps_results)
      : Solver(threads, memory,
               [=, this](const Bitboards<>& board, bool wins, std::uint64_t nodes) {
                 if (keeps_results) keep({test_of(board), wins, nodes});
               }) {}

  [[nodiscard]] bool is_possible(const checkpoint::Test& test) const override {
    if (test.position.size() != sizeof(BoardKey) || std::abs(test.target) > kSquares) return false;
    const Bitboards<> board = board_of(test);
    return test_of(board) == test && (board.mover & board.waiter) == 0 &&
           ((board.mover | board.waiter) & board.empty) == 0;
  }

  std::optional<bool> search(const checkpoint::Test& test, std::uint64_t nodes,
                             const ThreadContext& context) override try {
    Allowance allowance({.nodes = nodes, .heartbeat = context.heartbeat});
    return wins(board_of(test), allowance);
  } catch (const Allowance::Spent&) {
    return std::nullopt;
  }

  void learn(const checkpoint::Result& result) override {
    table().store(board_of(result.test), result.reached, result.nodes);
    keep(result);
  }

  checkpoint::Snapshot snapshot() override {
    const std::lock_guard lock(results_mutex_);
    return {.nodes = nodes(), .results = results_.all()};
  }

 private:
  static checkpoint::Test test_of(const Bitboards<>& board) {
    const BoardKey key = BoardKey::of(board);
    ByteWriter out;
    out.put(key.low, 8);
    out.put(key.queens, 8);
    out.put(key.middle, 4);
    return {out.bytes(), -board.spare};
  }

  static Bitboards<> board_of(const checkpoint::Test& test) {
    ByteReader in(test.position);
    const BoardKey key{in.get(8), in.get(8), static_cast<std::uint32_t>(in.get(4))};
    return key.board(-test.target);
  }

  void keep(const checkpoint::Result& result) {
    const std::lock_guard lock(results_mutex_);
    results_.add(result);
  }

  std::mutex results_mutex_;
  checkpoint::Results results_{1 << 17};
};

}  // namespace fourfold::core::amazons
