#pragma once

// What a position costs is found by giving it to a fresh solver on one thread. That is what a user
// would meet, and it comes out the same in every run.

#include <optional>

#include "books/book/cost_book.hpp"
#include "game/search/solver.hpp"

namespace fourfold::core {

/// The score, or for a weak plan the outcome, unless that takes more than the plan's cost. For a
/// plan with sides, the cost includes finding a move. `book` may be null.
std::optional<int> try_cheaply(const Position& position, const CostPlan& plan, const Oracle* book,
                               const Heartbeat& heartbeat);

}  // namespace fourfold::core
