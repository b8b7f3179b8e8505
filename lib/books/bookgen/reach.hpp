#pragma once

// Guesses at books whose leaves are too hard to time, and at smaller books that are within reach.

#include <optional>

#include "books/book/coverage.hpp"
#include "game/search/solver.hpp"

namespace fourfold::core {

/// How the time to solve a position of a board grows as stones are taken away.
class CostCurve {
 public:
  /// Solves random positions, with ever fewer stones, until they take too long.
  CostCurve(Solver& solver, bool weak, const Observer& observer);

  /// The order of magnitude of the seconds that so many leaves of a ply take on all threads.
  [[nodiscard]] double seconds_for(double leaves, int ply) const;
  [[nodiscard]] double seconds_for(const Coverage& coverage) const;

  /// The deepest book from the same roots that is shallower and takes at most that long.
  [[nodiscard]] std::optional<Coverage> shallower_book(const Coverage& coverage,
                                                       double seconds) const;
  /// A book that takes at most that long, from as few stones as possible after the first root. It
  /// goes as deep, and at least a few plies beyond its root.
  [[nodiscard]] std::optional<Coverage> narrower_book(const Coverage& coverage,
                                                      double seconds) const;

 private:
  int threads_;
  double known_ply_ = 0;
  double log_seconds_ = 0;  // At that ply.
  double log_growth_ = 0;   // For each stone less.
};

}  // namespace fourfold::core
