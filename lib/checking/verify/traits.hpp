#pragma once

// One fault in a solver shows as many failures. What they all have in common points to it.

#include <bitset>
#include <cstdint>
#include <string>
#include <vector>

#include "game/search/solver.hpp"

namespace fourfold::core {

/// What is true of a wrong answer, or of all of several.
using Traits = std::bitset<16>;

/// Those of a position, and of its true score if that is known.
Traits traits_of(const Position& position, std::optional<int> score);
/// Those of the error. If `weak`, the two are outcomes.
Traits traits_of_error(int right, int given, bool weak);
/// The ways in which the winner's line runs after best play; none for a draw.
Traits traits_of_ending(Solver& solver, Position position, const ThreadContext& context);

/// Finds what the failures of one run have in common.
class CommonTraits {
 public:
  /// Takes those of every position that is checked. What all have explains nothing.
  void add_input(Traits traits) { of_inputs_ &= traits; }
  void add_failure(Traits traits);

  [[nodiscard]] std::uint64_t failures() const { return failures_; }
  /// Such as "only at odd plies". It leaves out what so few failures may share by chance.
  [[nodiscard]] std::vector<std::string> describe() const;

 private:
  Traits of_inputs_ = Traits().set();
  Traits of_failures_ = Traits().set();
  std::uint64_t failures_ = 0;
};

}  // namespace fourfold::core
