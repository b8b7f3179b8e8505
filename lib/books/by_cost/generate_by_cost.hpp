#pragma once

#include "books/book/cost_book.hpp"
#include "books/bookgen/generate.hpp"

namespace fourfold::core {

/// As `generate`, for a book by cost. Unless the plan has sides, that first makes the full book to
/// the deepest costly ply, as OUTPUT.scores, or takes one that is to be reused.
GenerationReport generate_by_cost(const CostPlan& plan, Generation generation, Solver& solver);

}  // namespace fourfold::core
