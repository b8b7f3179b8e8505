#pragma once

#include "books/bookgen/schedule.hpp"
#include "checking/verify/check_book.hpp"

namespace fourfold::core {

/// Solves afresh, or proves, a sample of a book's ply, and compares it with the book's scores.
Summary check_leaves(const Book& book, int ply, LeafSample& chosen, Solver& solver,
                     const BookChecks& checks);
/// The same for a sample from all plies, in the order of `for_each_entry`. It keeps no journal.
Summary check_listed_entries(const Book& book, LeafSample& chosen, Solver& solver,
                             BookChecks checks);

}  // namespace fourfold::core
