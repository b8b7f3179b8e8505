#pragma once

#include <map>

#include "amazons/state/limits.hpp"
#include "amazons/state/state.hpp"

namespace fourfold::core::amazons {

/// Tells who wins by trying the legal moves. It has no bounds, areas or order, and shares only the
/// rules with Solver, which it serves to check.
class PlainSolver {
 public:
  explicit PlainSolver(std::size_t memory) : most_known_(memory / kBytesPerState) {}

  /// As Solver's. Throws Allowance::Spent.
  bool wins(const State& state, int spare, Allowance& allowance);

 private:
  static constexpr std::size_t kBytesPerState = 128;

  std::size_t most_known_;
  std::map<std::tuple<Squares, Squares, Squares, int>, bool> known_;
};

}  // namespace fourfold::core::amazons
