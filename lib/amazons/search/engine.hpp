#pragma once

#include <memory>
#include <optional>

#include "amazons/exact/filling.hpp"
#include "amazons/exact/solver.hpp"
#include "amazons/search/search.hpp"

namespace fourfold::core::amazons {

enum class Method { kTreeSearch, kAlphaBeta, kFullWidth };

/// Finds moves: exactly where little is still fought over, and otherwise by a search.
class Engine {
 public:
  explicit Engine(const SearchSetup& setup = {}, Method method = Method::kTreeSearch);

  /// Returns within `limits.seconds`, given a millisecond or two for finding any move at all.
  Analysis analyse(const State& state, Limits limits);

 private:
  /// Nothing if the squares that are fought over cannot be solved within the limits.
  [[nodiscard]] std::optional<Analysis> solve(const State& state, Squares contested,
                                              const Limits& limits) const;

  Evaluator evaluator_;
  std::size_t ending_memory_;
  std::unique_ptr<Solver> solver_;
  std::unique_ptr<Search> search_;
};

/// The empty squares of the regions that have queens of both sides.
Squares contested_squares(const State& state);

}  // namespace fourfold::core::amazons
