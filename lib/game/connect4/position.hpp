#pragma once

#include <vector>

#include "game/connect4/board.hpp"

namespace fourfold::core {

/// Columns played, counted from 0.
using Moves = std::vector<int>;

/// The stones on a board. The *mover* is the side to move; the *waiter* has just moved.
class Position {
 public:
  constexpr Position() = default;
  constexpr explicit Position(Board board) : board_(board) {}
  /// Plays moves that are known to be legal.
  Position(Board board, const Moves& moves);
  /// Takes stones that are known to make a legal position.
  Position(Board board, Bits mover, Bits occupied)
      : mover_(mover), occupied_(occupied), board_(board), stones_(count_bits(occupied)) {}

  /// Throws InputError unless the stones rest on each other, differ in number by at most one, and
  /// give the mover no line. With equal numbers `crosses` move; otherwise the smaller side does.
  static Position from_stones(Board board, Bits crosses, Bits noughts);
  static Position from_key(Board board, Bits key);

  [[nodiscard]] Board board() const { return board_; }
  [[nodiscard]] int stones() const { return stones_; }
  [[nodiscard]] int empty_cells() const { return board_.cells() - stones_; }
  [[nodiscard]] Bits occupied() const { return occupied_; }
  [[nodiscard]] Bits mover() const { return mover_; }
  [[nodiscard]] Bits waiter() const { return mover_ ^ occupied_; }
  /// The waiter's stones with nothing on them, one of which was the last move.
  [[nodiscard]] Bits waiter_tops() const { return waiter() & ~(occupied_ >> 1); }
  [[nodiscard]] bool first_player_moves() const { return stones_ % 2 == 0; }
  [[nodiscard]] Bits first_player() const { return first_player_moves() ? mover() : waiter(); }

  [[nodiscard]] bool has_room(int column) const { return landing_cell(column) != 0; }
  /// Whether the last move made a line.
  [[nodiscard]] bool is_lost() const { return board_.has_line(waiter()); }
  [[nodiscard]] bool is_over() const { return empty_cells() == 0 || is_lost(); }
  [[nodiscard]] bool wins_with(int column) const {
    return board_.has_line(mover_ | landing_cell(column));
  }
  [[nodiscard]] bool can_win_at_once() const;

  /// The column must have room.
  void play(int column) {
    mover_ ^= occupied_;
    occupied_ |= landing_cell(column);
    ++stones_;
  }
  [[nodiscard]] Position after(int column) const {
    Position child = *this;
    child.play(column);
    return child;
  }
  /// The moves that there are, most central first; none once the game is over.
  [[nodiscard]] Moves legal_moves() const;

  [[nodiscard]] Position mirrored() const {
    return {board_, board_.mirror(mover_), board_.mirror(occupied_)};
  }

  [[nodiscard]] bool is_symmetric() const { return board_.mirror(key()) == key(); }

  /// Different for every position of a board: the mover's stones, and a bit on top of each column.
  [[nodiscard]] Bits key() const { return mover_ + occupied_ + board_.bottom_row(); }
  /// The same for a position and its mirror image, and for no others.
  [[nodiscard]] Bits folded_key() const;

  bool operator==(const Position&) const = default;

 private:
  [[nodiscard]] Bits landing_cell(int column) const {
    return (occupied_ + board_.cell(column, 0)) & board_.column_cells(column);
  }

  Bits mover_ = 0;
  Bits occupied_ = 0;
  Board board_;
  int stones_ = 0;
};

}  // namespace fourfold::core
