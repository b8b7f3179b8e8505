#pragma once

// Which leaves a run searches, and in what order. A leaf costs far less once its neighbours in key
// order have been solved, and the longer the run of them the less. So work is shared out in runs.

#include <cstdint>
#include <mutex>
#include <vector>

#include "books/book/walk.hpp"
#include "plumbing/jobs/shard.hpp"

namespace fourfold::core {

using Leaves = std::vector<std::uint64_t>;

/// The leaves that the rules alone do not score, in key order.
Leaves leaves_to_search(const Level& level, const Resources& resources);

/// A shard's keys: a few long runs from all over the ply, as some regions are harder than others.
std::vector<KeyRange> ranges_of_shard(const PlyKeys& keys, Shard shard);
/// The same for leaves that are listed already.
void keep_runs_of_shard(Leaves& leaves, Shard shard);
/// A shard's leaves as version 1 of the journal has them: chunks, dealt out in turn.
void keep_chunks_of_shard(Leaves& leaves, Shard shard);

/// A random choice of leaves, which does not depend on the order in which they are offered.
class LeafSample {
 public:
  LeafSample(std::uint64_t size, std::uint64_t seed);

  /// Any thread may call. A leaf is its place among all positions of the ply.
  void offer(const Leaves& leaves);
  [[nodiscard]] std::uint64_t offered() const { return offered_; }
  /// In rising order, and no more than `most`.
  Leaves take(std::uint64_t most = UINT64_MAX);

 private:
  void thin_out();

  std::uint64_t size_;
  std::uint64_t salt_;
  std::mutex mutex_;
  Leaves kept_;
  std::uint64_t offered_ = 0;
};

/// Leaves in the order in which they are searched, and how many a thread takes at a time.
class Schedule {
 public:
  /// They must rise.
  explicit Schedule(Leaves leaves);

  [[nodiscard]] std::size_t size() const { return leaves_.size(); }
  [[nodiscard]] std::size_t chunk_size() const { return chunk_size_; }
  [[nodiscard]] std::uint64_t leaf(std::size_t turn) const { return leaves_[turn]; }

 private:
  Leaves leaves_;
  std::size_t chunk_size_;
};

}  // namespace fourfold::core
