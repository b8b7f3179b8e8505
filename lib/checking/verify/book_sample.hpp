#pragma once

#include "books/bookgen/schedule.hpp"
#include "checking/verify/check_book.hpp"

namespace fourfold::core {

/// Solves afresh, or proves, some positions of a level, and compares them with its scores.
Summary confirm_scores(const Coverage& coverage, const Level& stored, Leaves sample, Solver& solver,
                       const BookChecks& checks);
/// The same for a sample of a book's ply.
Summary check_leaves(const Book& book, int ply, LeafSample& chosen, Solver& solver,
                     const BookChecks& checks);

}  // namespace fourfold::core
