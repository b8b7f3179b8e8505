#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "game/search/solver.hpp"

namespace fourfold::core {

/// What is proven of a score, and how.
struct SourcedScore {
  enum class Source {
    kPending,  ///< The search goes on.
    kRules,    ///< The game is over, or ends at once.
    kBook,
    kSearch,
    kLimit,  ///< The time ran out, so the bounds are not exact.
  };
  Bounds bounds;
  Source source = Source::kPending;
};

struct Analysis {
  SourcedScore score;
  /// For each column, and for the player who chooses it; nothing if it cannot be chosen.
  std::vector<std::optional<SourcedScore>> moves;
  std::optional<int> best;  ///< The most central of the columns that are proven best so far.
  std::optional<Moves> line;
  double seconds = 0;
  bool is_done = false;
};

/// Scores all the moves for someone who is watching: it takes them in turn, the outcomes first, so
/// that a hard one hides no easy one. It reports a few times a second, and once more at the end.
void analyse_in_steps(Solver& solver, const Position& position, double seconds,
                      const ThreadContext& context,
                      const std::function<void(const Analysis&)>& report);

}  // namespace fourfold::core
