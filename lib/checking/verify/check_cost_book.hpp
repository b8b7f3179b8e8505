#pragma once

#include "checking/verify/check_book.hpp"

namespace fourfold::core {

/// Checks each entry of a book by cost against those of its moves that the book has, and a sample
/// from all plies by a search. It keeps no journal.
void check_cost_book(const Book& book, Solver& solver, const BookChecks& checks);

}  // namespace fourfold::core
