#pragma once

#include <map>

#include "amazons/state/limits.hpp"
#include "amazons/state/state.hpp"

namespace fourfold::core::amazons {

/// Tells who wins by trying the legal moves. It has no bounds, areas or order, and shares only the
/// rules with Solver, which it serves to check.
class PlainSolver {
 public:
  explicit PlainSolver(std::size_t memory) : most_known_(memory / kBytesPerState) {}

  /// Throws Allowance::Spent.
  bool wins(const Bitboards<>& board, Allowance& allowance) {
    const std::tuple key{board.mover, board.waiter, board.empty, board.spare};
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    allowance.charge(1);
    const bool is_won =
        board.any_move([&](Move move) { return !wins(board.after(move), allowance); }) ||
        (board.spare > 0 && !wins(board.after_spare_move(), allowance));
    if (known_.size() >= most_known_) known_.clear();
    return known_[key] = is_won;
  }

 private:
  static constexpr std::size_t kBytesPerState = 128;

  std::size_t most_known_;
  std::map<std::tuple<Squares, Squares, Squares, int>, bool> known_;
};

}  // namespace fourfold::core::amazons
