#pragma once

// A book by cost that covers every position up to a ply. Trying each would take far longer than
// solving them all, since neighbours share their proofs. But within a ply the score says much about
// the cost: the longer the game, the larger the proof. So a sample shows which scores are costly,
// and the book keeps all positions that have those, which also pack well.

#include <optional>
#include <string>

#include "books/book/cost_book.hpp"
#include "books/book/walk.hpp"

namespace fourfold::core {

struct CostlyPly {
  int ply = 0;
  double share = 0;  ///< Of its positions, those that are costly.
};

/// The deepest ply that has costly positions in a sample; nothing if none has.
std::optional<CostlyPly> deepest_costly_ply(const CostPlan& plan, const Resources& resources);

/// The bytes of the book. `scores` must hold every covered position of up to `ply` stones.
/// Throws FileError if a trial contradicts it.
std::string keep_costly_scores(const CostPlan& plan, const Book& scores, int ply,
                               const Resources& resources);

}  // namespace fourfold::core
