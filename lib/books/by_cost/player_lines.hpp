#pragma once

// A book by cost for a player. Where its move is costly, the book has one, and covers all replies.
// Where it is cheap, the line ends: what follows is part of a proof that was cheap already.

#include <string>

#include "books/book/cost_book.hpp"
#include "books/book/walk.hpp"
#include "books/bookgen/journal.hpp"

namespace fourfold::core {

constexpr Signature kCostJournalSignature{"CSJ", 1};

/// Makes the book, and gives its bytes to `save`. Until then the work is kept in the journal, from
/// which the same call continues. The plan must have sides, and the solver no book.
void follow_player_lines(const CostPlan& plan, const std::string& journal, Solver& solver,
                         const Observer& observer, const Notify& notify,
                         const std::function<void(const std::string&)>& save);

struct LinesForecast {
  double entries = 0;
  double seconds = 0;       ///< Of one processor, for the trials.
  bool is_complete = true;  ///< If not, the sample ran out of time and both figures are too low.
};

/// Follows a few of the lines, by moves that are likely but not proven, for at most that long.
LinesForecast forecast_player_lines(const CostPlan& plan, double seconds,
                                    const Resources& resources);

}  // namespace fourfold::core
