#pragma once

// Which leaves a run searches, and in what order. A leaf costs far less once its neighbours in key
// order have been solved, and the longer the run of them the less. So work is shared out in runs.

#include "books/book/walk.hpp"
#include "books/bookgen/leaf_sample.hpp"
#include "plumbing/jobs/shard.hpp"

namespace fourfold::core {

/// The leaves that the rules alone do not score, in key order.
Leaves leaves_to_search(const Level& level, const Resources& resources);

/// A shard's keys: a few long runs from all over the ply, as some regions are harder than others.
std::vector<KeyRange> ranges_of_shard(const PlyKeys& keys, Shard shard);
/// The same for leaves that are listed already.
void keep_runs_of_shard(Leaves& leaves, Shard shard);
/// A shard's leaves as version 1 of the journal has them: chunks, dealt out in turn.
void keep_chunks_of_shard(Leaves& leaves, Shard shard);

}  // namespace fourfold::core
