#pragma once

#include "books/book/cost_book.hpp"
#include "books/bookgen/generate.hpp"

namespace fourfold::core {

/// Says, a line at a time and within half a minute, what a book would cost in time, memory and
/// disk. A plan of no cost stands for the full book. Returns false if such a book is out of reach.
bool forecast_book(const CostPlan& plan, const Generation& generation, const SolverOptions& solver,
                   const Notify& print);

}  // namespace fourfold::core
