#pragma once

#include <algorithm>

#include "checking/proof/checker.hpp"
#include "game/connect4/position.hpp"

namespace fourfold::core::proof {

/// The search's plan for keeping the side to move below `score`, as a delay step spells it out.
/// The score must be that of a win, and the side to move must not be able to win at once.
std::optional<std::vector<Pair>> find_delay_plan(const Position& position, int score);

/// Looks for the steps that settle a position, in which the opponent is to move, with no more play.
template <class Set>
class StepFinder {
 public:
  StepFinder(const Grid<Set>& grid, int target) : grid_(grid), target_(target) {
    for (int lowered = 0; lowered <= grid.width; ++lowered) {
      Set& uppers = pairings_.emplace_back();
      for (int column = 0; column < grid.width; ++column) {
        for (int row = grid.height - (column == lowered ? 2 : 1); row > 0; row -= 2)
          uppers.add(column * grid.height + row);
      }
    }
  }

  /// The upper cells of the pairs from the top of each column down.
  [[nodiscard]] const Set& follow_up() const { return pairings_.back(); }

  /// The upper cells of a pairing that holds, or null. With an odd number of empty cells, the
  /// column of one of the prover's threats is paired a row lower.
  [[nodiscard]] const Set* pairing(const State<Set>& now) const {
    const auto holds = [&](const Set& uppers) { return premises_of_pairing(now, uppers, target_); };
    if (now.empty_cells % 2 == 0) return holds(follow_up()) ? &follow_up() : nullptr;
    for (const int threat : now.threats(true) - follow_up()) {
      if (const Set& uppers = pairings_[threat / grid_.height]; holds(uppers)) return &uppers;
    }
    return nullptr;
  }

  /// The age of an earlier step whose premises hold.
  [[nodiscard]] std::optional<unsigned> reuse(const State<Set>& now,
                                              const EarlierSteps<Set>& earlier) const {
    return youngest(earlier.list(now.empty_cells, now.playable), now.prover.once);
  }

  [[nodiscard]] std::optional<unsigned> mirrored(const State<Set>& now,
                                                 const EarlierSteps<Set>& earlier) const {
    const auto steps = earlier.list(now.empty_cells, grid_.mirrored(now.playable));
    if (steps.empty()) return std::nullopt;
    Set touched;
    for (const int cell : now.prover.once& grid_.cells)
      touched |= grid_.touched_by[grid_.mirror_of[cell]];
    return youngest(steps, touched);
  }

 private:
  static std::optional<unsigned> youngest(std::span<const Set> steps, const Set& touched) {
    const std::size_t ages = std::min<std::size_t>(steps.size(), Step::kNumbers);
    for (unsigned age = 0; age < ages; ++age) {
      if ((steps[steps.size() - 1 - age] - touched).empty()) return age;
    }
    return std::nullopt;
  }

  const Grid<Set>& grid_;
  int target_;
  std::vector<Set> pairings_;  // By the column that is paired a row lower; the last has none.
};

}  // namespace fourfold::core::proof
