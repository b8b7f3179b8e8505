#include "connect4/history.hpp"

#include <set>

namespace fourfold {
namespace {

constexpr std::size_t kMostDeadEnds = 20000;

/// Takes stones from the tallest columns first, which keeps the most choices open.
bool retrace(const Position& position, Moves& moves, std::set<Bits>& dead_ends) {
  if (position.stones() == 0) return true;
  if (dead_ends.size() >= kMostDeadEnds || dead_ends.contains(position.occupied())) return false;
  const Board board = position.board();
  const Bits tops = position.waiter_tops();
  for (int row = board.height() - 1; row >= 0; --row) {
    if ((tops >> row & board.bottom_row()) == 0) continue;
    for (int column = board.width() - 1; column >= 0; --column) {
      if ((tops & board.cell(column, row)) == 0) continue;
      const auto earlier = before_move(position, column);
      if (earlier && retrace(*earlier, moves, dead_ends)) {
        moves.push_back(column);
        return true;
      }
    }
  }
  dead_ends.insert(position.occupied());
  return false;
}

}  // namespace

std::optional<Position> before_move(const Position& position, int column) {
  const Board board = position.board();
  const Bits top = position.waiter_tops() & board.column_cells(column);
  if (top == 0 || board.has_line(position.waiter() ^ top)) return std::nullopt;
  return Position(board, position.waiter() ^ top, position.occupied() ^ top);
}

std::optional<Moves> find_moves_to(const Position& position) {
  Moves moves;
  std::set<Bits> dead_ends;
  return retrace(position, moves, dead_ends) ? std::optional(moves) : std::nullopt;
}

}  // namespace fourfold
