#include "amazons/solving/plain_solver.hpp"

#include <algorithm>

namespace fourfold::core::amazons {

bool PlainSolver::wins(const State& state, int spare, Allowance& allowance) {
  const Colour waiter = opponent_of(state.mover());
  const std::tuple key{state.empty(), state.queens(state.mover()), state.queens(waiter), spare};
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  allowance.charge(1);
  const std::vector<Move> moves = state.legal_moves();
  const bool is_won =
      std::any_of(moves.begin(), moves.end(),
                  [&](Move move) { return !wins(state.after(move), -spare, allowance); }) ||
      (spare > 0 && !wins(state.with_mover(waiter), 1 - spare, allowance));
  if (known_.size() >= most_known_) known_.clear();
  return known_[key] = is_won;
}

}  // namespace fourfold::core::amazons
