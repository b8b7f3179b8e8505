#pragma once

#include <functional>
#include <vector>

#include "checking/proof/claim.hpp"
#include "checking/proof/version1/format.hpp"
#include "plumbing/base/progress.hpp"

namespace fourfold::core::proof::version1 {

/// Gives the column to play after these moves.
using Chooser = std::function<int(const std::vector<int>& moves)>;

/// Plays one side against every defence, and throws Refutation unless it always gets at least what
/// the proof's score gives it. The proof's strategies are not read: `choose` is asked instead.
void play_strategy(const Proof& proof, Side side, const Chooser& choose);

/// Throws Refutation unless the proof's position has exactly its score.
void check_proof(const Proof& proof, const Observer& observer = ignore_progress);

}  // namespace fourfold::core::proof::version1
