#pragma once

#include "books/book/cost_book.hpp"
#include "books/bookgen/generate.hpp"

namespace fourfold::core {

/// As `generate`, for a book by cost. Unless the plan has sides, that first makes the full book to
/// the deepest costly ply, as OUTPUT.scores, or takes one that is to be reused.
GenerationReport generate_by_cost(const CostPlan& plan, Generation generation, Solver& solver);

/// The score, or for a weak plan the outcome, unless that takes more than the plan's cost. For a
/// plan with sides, the cost includes finding a move. `book` may be null.
std::optional<int> try_cheaply(const Position& position, const CostPlan& plan, const Oracle* book,
                               const Heartbeat& heartbeat);

// A book for all positions.

struct CostlyPly {
  int ply = 0;
  double share = 0;  ///< Of its positions, those that are costly.
};

/// The deepest ply that has costly positions in a sample; nothing if none has.
std::optional<CostlyPly> deepest_costly_ply(const CostPlan& plan, const Resources& resources);

/// The bytes of the book. `scores` must hold every covered position of up to `ply` stones.
/// Throws FileError if a trial contradicts it.
std::string keep_costly_scores(const CostPlan& plan, const Book& scores, int ply,
                               const Resources& resources);

// A book for a player.

/// The bytes of the book. The work is kept in the journal, from which the same call continues. The
/// plan must have sides, and the solver no book.
std::string follow_player_lines(const CostPlan& plan, const std::string& journal_path,
                                Solver& solver, const Observer& observer, const Notify& notify);
/// For when the book is safely written. Throws InputError if the journal is another job's.
void remove_player_journal(const CostPlan& plan, const std::string& journal_path);

struct LinesForecast {
  double entries = 0;
  double seconds = 0;       ///< Of one processor, for the trials.
  bool is_complete = true;  ///< If not, the sample ran out of time and both figures are too low.
};

/// Follows a few of the lines, by moves that are likely but not proven, for at most that long.
LinesForecast forecast_player_lines(const CostPlan& plan, double seconds,
                                    const Resources& resources);

}  // namespace fourfold::core
