#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "amazons/eval/evaluator.hpp"
#include "amazons/exact/filling.hpp"

namespace fourfold::core::amazons {

/// Raised by any change to the solver that might alter an outcome, so that what an earlier build
/// left in a checkpoint is checked before it is used.
constexpr int kExactSolverVersion = 2;

/// The board on which a position is solved. A tall one is laid on its side, which changes no
/// outcome and may make it narrow.
Bitboards<> board_to_solve(const State& state, int spare = 0);

/// Tells exactly who wins. Each of its threads may solve a position of
/// its own or help with another's. A node is a position that was looked at.
class Solver {
 public:
  using OnResult = std::function<void(const Bitboards<>&, bool wins, std::uint64_t nodes)>;

  /// `on_costly` is told of each costly result, by any thread.
  Solver(int threads, std::size_t memory, OnResult on_costly = {},
         const Evaluator& evaluator = Evaluator());

  // These two throw Allowance::Spent.
  bool wins(const Bitboards<>& board, Allowance& allowance);
  /// Nothing if the mover loses, or wins only by using a spare move.
  std::optional<Move> winning_move(const State& state, int spare, Allowance& allowance);
  /// Joins another thread's search until it ends. False if none is under way.
  bool help(const Heartbeat& heartbeat);

  OutcomeTable& table() { return table_; }
  /// Of all threads, but for the last few of each.
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
  /// How far the oldest search has come, in words; empty if none is under way.
  [[nodiscard]] std::string progress() const;

 private:
  class Thread;

  /// A search that a thread is waiting for, and that others may join.
  struct OpenRoot {
    Bitboards<> board;
    std::atomic<bool> is_open = true;
    /// In the first positions on the way down, the moves that have failed and all moves.
    std::vector<std::pair<std::size_t, std::size_t>> refuted;
  };

  int threads_;
  OutcomeTable table_;
  OnResult on_costly_;
  Evaluator evaluator_;
  /// Hashes of positions that some thread is in. They only affect the order of moves.
  std::vector<std::atomic<std::uint64_t>> busy_;
  std::atomic<std::uint64_t> nodes_ = 0;

  mutable std::mutex mutex_;
  std::list<std::shared_ptr<OpenRoot>> roots_;
};

}  // namespace fourfold::core::amazons
