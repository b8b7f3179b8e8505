#pragma once

#include "verify/check_book.hpp"

namespace fourfold {

/// Solves afresh a sample of a book's deepest level, and compares.
Summary check_leaves(const Coverage& coverage, const Level& leaves, Solver& solver,
                     const BookChecks& checks);

}  // namespace fourfold
