#include "game/connect4/position.hpp"

#include <algorithm>
#include <cstdlib>

#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

/// Whether taking one top stone of the waiter away leaves no line, as before the game's last move.
bool has_possible_last_move(const Position& position) {
  const Board board = position.board();
  const Bits tops = position.waiter_tops();
  for (int column = 0; column < board.width(); ++column) {
    if (!board.has_line(position.waiter() ^ (tops & board.column_cells(column)))) return true;
  }
  return false;
}

}  // namespace

Position::Position(Board board, const Moves& moves) : board_(board) {
  for (const int column : moves) play(column);
}

Position Position::from_stones(Board board, Bits crosses, Bits noughts) {
  const Bits occupied = crosses | noughts;
  if (const Bits floating = occupied & ~(occupied << 1 | board.bottom_row()); floating != 0) {
    const int bit = count_bits((floating & -floating) - 1);
    throw InputError(fmt::format("a stone has nothing under it, in column {}, row {}",
                                 bit / board.stride() + 1, bit % board.stride() + 1));
  }
  const int surplus = count_bits(crosses) - count_bits(noughts);
  if (std::abs(surplus) > 1) {
    throw InputError(fmt::format("one side has too many stones: {} against {}", count_bits(crosses),
                                 count_bits(noughts)));
  }
  const Position position(board, surplus > 0 ? noughts : crosses, occupied);
  if (board.has_line(position.mover())) {
    throw InputError("the side to move already has " + board.line_name());
  }
  if (!has_possible_last_move(position)) {
    throw InputError("the game went on after " + board.line_name());
  }
  return position;
}

Position Position::from_key(Board board, Bits key) {
  Bits occupied = 0;
  for (int column = 0; column < board.width(); ++column) {
    occupied |= Bits{std::bit_floor(board.column_of(key, column)) - 1} << (column * board.stride());
  }
  return {board, key & occupied, occupied};
}

bool Position::can_win_at_once() const {
  return (board_.completing_cells(mover_) & (occupied_ + board_.bottom_row())) != 0;
}

Moves Position::legal_moves() const {
  Moves moves;
  if (is_lost()) return moves;
  for (int rank = 0; rank < board_.width(); ++rank) {
    if (has_room(board_.central_column(rank))) moves.push_back(board_.central_column(rank));
  }
  return moves;
}

Bits Position::folded_key() const { return std::min(key(), board_.mirror(key())); }

}  // namespace fourfold::core
