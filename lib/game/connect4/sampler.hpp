#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "game/connect4/position.hpp"
#include "plumbing/base/random.hpp"

namespace fourfold::core {

struct PlyRange {
  int first = 0;
  int last = 0;

  static PlyRange quick_to_solve(Board board) { return {board.cells() / 3, board.cells() - 2}; }
};

/// Draws unfinished positions from random games, never two that are equal up to mirror image. A
/// seed gives the same sequence on every platform.
class Sampler {
 public:
  /// Throws InputError if the board has no unfinished position in the range.
  Sampler(Board board, PlyRange plies, std::uint64_t seed, bool with_wins_in_one = false);

  /// Nothing once the range seems to hold no more.
  std::optional<Moves> next();

 private:
  std::optional<Moves> play_random_game(int ply);

  Board board_;
  Random random_;
  bool with_wins_in_one_;
  std::vector<int> open_plies_;
  std::set<Bits> seen_;
};

}  // namespace fourfold::core
