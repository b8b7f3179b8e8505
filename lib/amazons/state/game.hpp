#pragma once

#include <vector>

#include "amazons/state/state.hpp"
#include "plumbing/base/random.hpp"

namespace fourfold::core::amazons {

/// A starting position and the legal moves played from it.
class Game {
 public:
  explicit Game(const State& start = State()) : states_{start} {}

  [[nodiscard]] const State& start() const { return states_.front(); }
  [[nodiscard]] const State& now() const { return states_.back(); }
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
  /// The position in which a move, counted from 0, was played.
  [[nodiscard]] const State& before(std::size_t move) const { return states_[move]; }

  /// The move must be legal.
  void play(Move move) {
    states_.push_back(now().after(move));
    moves_.push_back(move);
  }
  void undo() {
    states_.pop_back();
    moves_.pop_back();
  }
  /// For protocols that let a side move out of turn.
  void give_turn_to(Colour colour) { states_.back() = now().with_mover(colour); }

 private:
  std::vector<State> states_;
  std::vector<Move> moves_;
};

/// Any of the legal moves, each as likely. The game must not be over.
inline Move random_move(const State& state, Random& random) {
  const std::vector<Move> moves = state.legal_moves();
  return moves[random.below(moves.size())];
}

}  // namespace fourfold::core::amazons
