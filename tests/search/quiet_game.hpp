#pragma once

#include <algorithm>
#include <vector>

#include "connect4/position.hpp"
#include "support/random.hpp"

namespace fourfold {

/// A seeded game of that many moves in which nobody could ever win at once. Purely random games
/// almost never leave a large board nearly full and still in need of a search.
inline Moves quiet_game(Board board, int length, std::uint64_t seed) {
  Random random(seed);
  Moves moves;
  std::vector<Position> positions{Position(board)};
  while (std::ssize(moves) < length) {
    const Position position = positions.back();
    // Early threats would choke the game, so they are mostly avoided.
    const bool avoid_threats = position.empty_cells() > 24 && random.below(8) != 0;
    Moves quiet = position.legal_moves();
    std::erase_if(quiet, [&](int column) {
      const Position child = position.after(column);
      const auto threats = [&](Bits stones) { return count_bits(board.completing_cells(stones) & ~child.occupied()); };
      return child.can_win_at_once() || (avoid_threats && threats(child.waiter()) > threats(position.mover()));
    });
    if (quiet.empty()) {
      const std::size_t back = std::min<std::size_t>(moves.size(), std::size_t{1} << random.below(4));
      moves.resize(moves.size() - back);
      positions.resize(positions.size() - back);
      continue;
    }
    moves.push_back(quiet[random.below(quiet.size())]);
    positions.push_back(position.after(moves.back()));
  }
  return moves;
}

}  // namespace fourfold
