#include "game/connect4/oracle.hpp"

#include "game/connect4/history.hpp"

namespace fourfold::core {

void require_board(Board of_book, Board board, const std::string& place) {
  if (of_book == board) return;
  throw InputError(
      place + "the book is for a " + of_book.name() + " board, not for " + board.name(),
      kBookOfOtherBoard);
}

Bounds implied_by(const Oracle& oracle, const Position& position) {
  if (position.stones() > oracle.deepest_ply() + 1) return {};
  Bounds known = position.stones() <= oracle.deepest_ply() ? oracle.probe(position) : Bounds{};
  for (int column = 0; column < position.board().width() && !known.is_exact(); ++column) {
    if (const auto parent = before_move(position, column))
      known &= Bounds::at_least(-oracle.probe(*parent).upper);
  }
  return known;
}

}  // namespace fourfold::core
