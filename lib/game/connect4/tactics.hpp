#pragma once

// What can be seen of a position without a search.

#include <array>
#include <cstddef>
#include <span>

#include "game/connect4/position.hpp"

namespace fourfold::core {

/// The empty cells, within reach or not, that would give `stones` a line.
inline Bits threats_of(const Position& position, Bits stones) {
  return position.board().completing_cells(stones) & ~position.occupied();
}

/// The moves after which the opponent cannot win at once, with the most threats first and then the
/// most central. A win at once counts for nothing here, so the caller looks for one first.
class SafeMoves {
 public:
  explicit SafeMoves(const Position& position);

  struct Move {
    int column;
    int threats;
  };
  [[nodiscard]] std::span<const Move> all() const { return {moves_.data(), count_}; }

 private:
  std::array<Move, Board::kMaxWidth> moves_;
  std::size_t count_ = 0;
};

/// Whether there is such a move, without the cost of sorting them.
bool has_safe_move(const Position& position);

/// The score where no safe move is left: a full board, or a loss on the next ply.
inline int score_when_stuck(const Position& position) { return -(position.empty_cells() / 2); }

/// The moves that make a line, most central first.
Moves winning_moves(const Position& position);

/// The winning moves, and then the others after which the opponent cannot win at once, in the order
/// of SafeMoves.
Moves non_losing_moves(const Position& position);

/// Whether the mover has no real choice: it can win at once, or has at most one safe move.
bool is_forced(const Position& position);

/// The score of the game in which both sides take a win, or else play their first safe move.
int roll_out(Position position);

}  // namespace fourfold::core
