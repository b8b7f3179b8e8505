#pragma once

#include <algorithm>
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
};

/// Which random positions a user has asked for.
struct Sampling {
  std::uint64_t seed = 1;
  std::optional<PlyRange> plies;
  bool with_wins_in_one = false;

  /// By default, plies at which positions are plentiful and quick to solve. A random game of three
  /// in a row ends early, and in one of five or six hardly a move is forced.
  [[nodiscard]] PlyRange plies_on(Board board) const {
    if (plies) return *plies;
    if (board.line_length() == 3) return {2, 14};
    return {std::max(board.cells() / 3, board.has_usual_lines() ? 0 : board.cells() - 22),
            board.cells() - 2};
  }
};

/// Draws unfinished positions from random games, never two that are equal up to mirror image. A
/// seed gives the same sequence on every platform.
class Sampler {
 public:
  /// Throws InputError if the board has no unfinished position in the range.
  Sampler(Board board, PlyRange plies, std::uint64_t seed, bool with_wins_in_one = false);
  Sampler(Board board, const Sampling& wanted)
      : Sampler(board, wanted.plies_on(board), wanted.seed, wanted.with_wins_in_one) {}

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
