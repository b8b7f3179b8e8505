#pragma once

#include "proof/proof.hpp"
#include "search/solver.hpp"

namespace fourfold {

constexpr std::size_t kDefaultProofLimit = 4'000'000;

/// A proof of the exact score after legal moves. Throws InputError if one of its two strategies
/// needs more than `limit` choices.
Proof prove(Solver& solver, const Moves& moves, std::size_t limit = kDefaultProofLimit,
            const Observer& observer = ignore_progress);

}  // namespace fourfold
