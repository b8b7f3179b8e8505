#pragma once

#include "books/bookgen/schedule.hpp"
#include "checking/verify/check_book.hpp"

namespace fourfold::core {

/// Proves the score of each of these entries that falls to the shard. It keeps no journal, since
/// the scores in one would have to be trusted.
Summary certify_sample(const Level& stored, Leaves sample, bool weak, Solver& solver,
                       const BookChecks& checks);

}  // namespace fourfold::core
