#pragma once

#include <functional>
#include <unordered_set>

#include "checking/proof/playout.hpp"

namespace fourfold::core::proof {

/// Checks one side of a proof of version 1, which has moves and no steps. A position is played
/// through once, and recognised by its stones after that.
template <class Set>
class Version1Checker {
 public:
  /// `choose` gives the prover's next column, after the cells that have been played.
  using Chooser = std::function<int(const std::vector<int>& cells)>;

  Version1Checker(const Grid<Set>& grid, const Claim& claim, Side side, Chooser choose)
      : game_(grid, claim, side), choose_(std::move(choose)) {}

  /// Throws Refutation unless the side gets its target.
  void run() {
    if (const auto now = game_.start())
      game_.prover_begins() ? provers_turn(*now, 0) : opponents_turn(*now, 0);
  }

 private:
  /// Tells apart the positions that follow the claim's. Each column is a number of `height + 1`
  /// bits, to which a new stone adds 1 or 2 times the weight of its row.
  using Key = __uint128_t;
  struct KeyHash {
    std::size_t operator()(Key key) const noexcept {
      return static_cast<std::uint64_t>(key + (key >> 64) * 0x9e3779b97f4a7c15);
    }
  };
  static Key weight(const State<Set>& now, int cell) {
    return Key{1} << (cell + cell / now.grid->height);
  }

  void provers_turn(const State<Set>& now, Key key) {
    if (game_.is_time_up(now, true) || !now.winning_moves(true).empty()) return;
    for (const int cell : now.playable) {
      if (proven_.contains(key + weight(now, cell))) return;
    }
    const int cell = game_.landing_cell(now, choose_(game_.cells));
    game_.cells.push_back(cell);
    opponents_turn(now.after(cell, true), key + weight(now, cell));
    game_.cells.pop_back();
  }

  void opponents_turn(const State<Set>& now, Key key) {
    if (game_.is_time_up(now, false)) return;
    const Set wins = now.winning_moves(false);
    for (const int cell : now.playable) {
      game_.cells.push_back(cell);
      game_.require(!wins.has(cell), "the opponent wins too soon");
      provers_turn(now.after(cell, false), key + 2 * weight(now, cell));
      game_.cells.pop_back();
    }
    proven_.insert(key);
  }

  Playout<Set> game_;
  Chooser choose_;
  std::unordered_set<Key, KeyHash> proven_;  // With the opponent to move.
};

}  // namespace fourfold::core::proof
