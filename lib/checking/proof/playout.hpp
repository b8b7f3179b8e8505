#pragma once

#include <optional>
#include <vector>

#include "checking/proof/rules.hpp"

namespace fourfold::core::proof {

/// The game that a checker is playing for one side, the *prover*: how it starts, when time is up,
/// and what refutes it. All versions of the format share this.
template <class Set>
class Playout {
 public:
  Playout(const Grid<Set>& grid, const Claim& claim, Side side)
      : grid_(grid), claim_(claim), side_(side), target_(claim.target(side)) {}

  [[nodiscard]] int target() const { return target_; }
  [[nodiscard]] bool prover_begins() const { return side_ == Side::kMover; }

  /// Drops the claim's stones. If they end the game, its score is checked and nothing is left.
  std::optional<State<Set>> start() {
    State<Set> now(grid_);
    const bool is_a_game = claim_.stones == stones_of_game(claim_.columns());
    bool is_over = false;
    Set in_every_line = grid_.cells;
    for (const auto& [column, owner] : claim_.stones) {
      require(!is_over || !is_a_game, "the game goes on after it is won");
      const int cell = landing_cell(now, column);
      for (const int line : now.lines_lacking(1, owner == side_) & grid_.touched_by[cell]) {
        require(owner == Side::kWaiter, "the side to move has a line already");
        in_every_line &= grid_.cells_of[line];
        is_over = true;
      }
      now.play(cell, owner == side_);
      cells.push_back(cell);
    }
    if (!is_over) return now;

    // The stones of a board may come in any order, but the last move is a top stone in every line.
    bool has_last_move = false;
    for (const int cell : in_every_line)
      has_last_move = has_last_move || (grid_.above[cell] & now.filled()).empty();
    require(has_last_move, "the game goes on after it is won");
    require((prover_begins() ? -1 : 1) * now.win_score(-1) >= target_,
            "the game ended with another score");
    return std::nullopt;
  }

  /// Whether even a loss to the opponent's next stone leaves the prover its target. If not, there
  /// must still be time to reach it.
  [[nodiscard]] bool is_time_up(const State<Set>& now, bool prover_moves) const {
    if (-now.win_score(prover_moves ? 1 : 0) >= target_) return true;
    require(now.empty_cells > 0, "the game ends in a draw");
    require(!prover_moves || now.win_score(0) >= target_, "the win comes too late");
    return false;
  }

  [[nodiscard]] int landing_cell(const State<Set>& now, int column) const {
    require(column >= 0 && column < grid_.width && !(now.playable & grid_.columns[column]).empty(),
            "the strategy has no legal move");
    return (now.playable & grid_.columns[column]).first();
  }

  void require(bool holds, const char* otherwise) const {
    if (!holds) refute(otherwise);
  }

  std::vector<int> cells;  ///< Those played so far.

 private:
  [[noreturn]] void refute(const char* cause) const {
    std::vector<int> columns = cells;
    for (int& cell : columns) cell /= grid_.height;
    throw Refutation(cause, columns);
  }

  const Grid<Set>& grid_;
  const Claim& claim_;
  Side side_;
  int target_;
};

}  // namespace fourfold::core::proof
