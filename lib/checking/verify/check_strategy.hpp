#pragma once

#include "books/book/strategy.hpp"
#include "checking/verify/check_book.hpp"

namespace fourfold::core {

/// Checks that a strategy answers every reply, and by a search that none of its moves gives value
/// away. Of the checks' sample only the shard applies. The solver must have no book.
void check_strategy(const Strategy& strategy, Solver& solver, const BookChecks& checks);

}  // namespace fourfold::core
