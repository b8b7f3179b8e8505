#pragma once

#include <optional>

#include "game/connect4/score.hpp"

namespace fourfold::core {

/// How a score is closed in on with tests of the form "does it reach this target?".
enum class Driver {
  kMtdf,        ///< Each test starts from the bound that the last one returned.
  kNullWindow,  ///< Binary search.
};

/// Chooses the targets for one position.
class TargetChooser {
 public:
  TargetChooser(const Position& position, Driver driver, std::optional<int> first_guess, bool weak);

  /// A target that `known` does not decide. `nodes` is what the tests so far have cost.
  int next(Bounds known, std::uint64_t nodes);

 private:
  std::optional<int> look_for_short_win(Bounds known, std::uint64_t nodes);
  [[nodiscard]] int next_for_mtdf(Bounds known) const;

  Driver driver_;
  std::optional<int> first_guess_;
  bool weak_;
  std::uint64_t nodes_for_looking_;
  int short_win_;  // The score of the win that is looked for next.
  bool looked_for_mover_ = false;
};

}  // namespace fourfold::core
