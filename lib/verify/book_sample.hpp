#pragma once

#include "verify/check_book.hpp"

namespace fourfold::core {

/// Solves afresh a sample of the entries of a level that do not follow from `children`, which may
/// be null, and compares.
Summary check_leaves(const Coverage& coverage, const Level& leaves, const Level* children,
                     Solver& solver, const BookChecks& checks);

}  // namespace fourfold::core
