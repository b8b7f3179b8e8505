#include "connect4/history.hpp"

#include <set>

namespace fourfold {
namespace {

bool retrace(const Position& position, Moves& moves, std::set<Bits>& dead_ends) {
  if (position.stones() == 0) return true;
  if (dead_ends.contains(position.occupied())) return false;
  for (int column = position.board().width() - 1; column >= 0; --column) {
    const auto earlier = before_move(position, column);
    if (earlier && retrace(*earlier, moves, dead_ends)) {
      moves.push_back(column);
      return true;
    }
  }
  dead_ends.insert(position.occupied());
  return false;
}

}  // namespace

std::optional<Position> before_move(const Position& position, int column) {
  const Board board = position.board();
  const Bits top = position.waiter() & ~(position.occupied() >> 1) & board.column_cells(column);
  if (top == 0 || board.has_line(position.waiter() ^ top)) return std::nullopt;
  return Position(board, position.waiter() ^ top, position.occupied() ^ top);
}

std::optional<Moves> find_moves_to(const Position& position) {
  Moves moves;
  std::set<Bits> dead_ends;
  return retrace(position, moves, dead_ends) ? std::optional(moves) : std::nullopt;
}

}  // namespace fourfold
