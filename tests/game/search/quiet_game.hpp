#pragma once

#include <algorithm>
#include <vector>

#include "game/connect4/position.hpp"
#include "plumbing/base/random.hpp"

namespace fourfold::core {

/// Odd and even sizes, in one word and in two, and the tallest and widest.
inline const std::vector<Board> kBoardsOfOtherLengths{
    {5, 4, 3}, {5, 5, 3},  {4, 7, 3},  {6, 5, 3}, {7, 6, 5}, {7, 7, 5}, {8, 5, 5}, {4, 15, 5},
    {9, 7, 5}, {10, 6, 5}, {25, 4, 5}, {8, 7, 6}, {9, 6, 6}, {9, 7, 6}, {10, 8, 6}};

/// Keeps the moves that fit a pattern with no line in it, if any does: `xxoo` along each row, and
/// the colours swapped from row to row.
inline void keep_to_drawn_pattern(const Position& position, Moves& moves) {
  const auto breaks_pattern = [&](int column) {
    const int row = count_bits(position.occupied() & position.board().column_cells(column));
    return (column / 2 + row) % 2 != position.stones() % 2;
  };
  if (!std::all_of(moves.begin(), moves.end(), breaks_pattern))
    std::erase_if(moves, breaks_pattern);
}

/// A seeded game of that many moves in which nobody could ever win at once. Purely random games
/// almost never leave a large board nearly full and still in need of a search.
inline Moves quiet_game(Board board, int length, std::uint64_t seed) {
  Random random(seed);
  Moves moves;
  std::vector<Position> positions{Position(board)};
  while (std::ssize(moves) < length) {
    const Position position = positions.back();
    Moves quiet = position.legal_moves();
    std::erase_if(quiet, [&](int column) { return position.after(column).can_win_at_once(); });
    if (board.cells() > 70 && position.empty_cells() > 16) keep_to_drawn_pattern(position, quiet);
    if (quiet.empty()) {
      // Mostly a few moves back, and now and then to the start.
      const std::size_t back = random.below(64) == 0
                                   ? moves.size()
                                   : std::min<std::size_t>(moves.size(), 1 + random.below(8));
      moves.resize(moves.size() - back);
      positions.resize(positions.size() - back);
      continue;
    }
    moves.push_back(quiet[random.below(quiet.size())]);
    positions.push_back(position.after(moves.back()));
  }
  return moves;
}

/// Gives a few of the stones to the other side, and keeps the heights and the counts.
inline Position reshuffled(const Position& position, Random& random) {
  const auto one_of = [&](Bits stones) {
    for (auto skipped = random.below(count_bits(stones)); skipped > 0; --skipped)
      stones &= stones - 1;
    return stones & -stones;
  };
  const Bits swapped = one_of(position.mover()) | one_of(position.waiter());
  return {position.board(), position.mover() ^ swapped, position.occupied()};
}

}  // namespace fourfold::core
