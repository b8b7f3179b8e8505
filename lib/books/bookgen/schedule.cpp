#include "books/bookgen/schedule.hpp"

#include <algorithm>

#include "plumbing/base/random.hpp"
#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kLargestChunk = 256;
/// Enough chunks that threads finish at about the same time.
constexpr std::size_t kFewestChunks = 128;

constexpr double kShortestRun = 65536;
constexpr double kMostRunsPerShard = 16;

std::uint64_t runs_in_all(double leaves, Shard shard) {
  const double each = std::clamp(leaves / shard.count / kShortestRun, 1.0, kMostRunsPerShard);
  return static_cast<std::uint64_t>(each) * shard.count;
}

template <class Test>
void keep_turns(Leaves& leaves, const Test& is_kept) {
  std::size_t kept = 0;
  for (std::size_t turn = 0; turn < leaves.size(); ++turn) {
    if (is_kept(turn)) leaves[kept++] = leaves[turn];
  }
  leaves.resize(kept);
}

}  // namespace

Leaves leaves_to_search(const Level& level, const Resources& resources) {
  constexpr std::uint64_t kScored = UINT64_MAX;
  Leaves leaves(level.size());
  for_each_range("listing the work", level.size(), 16384, resources.threads, resources.observer,
                 [&](std::size_t first, std::size_t end) {
                   for (std::size_t leaf = first; leaf < end; ++leaf)
                     leaves[leaf] = immediate_score(level.position(leaf)) ? kScored : leaf;
                 });
  std::erase(leaves, kScored);
  return leaves;
}

std::vector<KeyRange> ranges_of_shard(const PlyKeys& keys, Shard shard) {
  const std::uint64_t runs = runs_in_all(keys.estimated_size(), shard);
  std::vector<KeyRange> ranges;
  for (std::uint64_t run = shard.number - 1; run < runs; run += shard.count)
    ranges.push_back({keys.cut(run, runs), keys.cut(run + 1, runs)});
  return ranges;
}

void keep_runs_of_shard(Leaves& leaves, Shard shard) {
  const std::size_t size = leaves.size();
  const std::uint64_t runs = runs_in_all(static_cast<double>(size), shard);
  keep_turns(leaves, [&](std::size_t turn) {
    return shard.takes(static_cast<std::uint64_t>(Bits{turn} * runs / size));
  });
}

void keep_chunks_of_shard(Leaves& leaves, Shard shard) {
  // These numbers are part of that format.
  const auto chunk =
      std::clamp<std::size_t>(leaves.size() / std::max<std::size_t>(128, shard.count), 1, 256);
  keep_turns(leaves, [&](std::size_t turn) { return shard.takes(turn / chunk); });
}

LeafSample::LeafSample(std::uint64_t size, std::uint64_t seed)
    : size_(size), salt_(Random(seed).below(UINT64_MAX)) {}

void LeafSample::offer(const Leaves& leaves) {
  const std::lock_guard lock(mutex_);
  offered_ += leaves.size();
  kept_.insert(kept_.end(), leaves.begin(), leaves.end());
  if (kept_.size() / 2 > size_) thin_out();
}

Leaves LeafSample::take(std::uint64_t most) {
  size_ = std::min(size_, most);
  thin_out();
  std::sort(kept_.begin(), kept_.end());
  return std::move(kept_);
}

/// Each leaf has a lot, which no other has, and the lowest lots stay.
void LeafSample::thin_out() {
  if (kept_.size() <= size_) return;
  const auto lot_of = [this](std::uint64_t leaf) {
    std::uint64_t lot = leaf + salt_;
    for (int round = 0; round < 3; ++round) lot = (lot ^ lot >> 32) * 0x9e3779b97f4a7c15;
    return lot;
  };
  std::ranges::nth_element(kept_, kept_.begin() + static_cast<std::ptrdiff_t>(size_), {}, lot_of);
  kept_.resize(size_);
}

Schedule::Schedule(Leaves leaves)
    : leaves_(std::move(leaves)),
      chunk_size_(std::clamp<std::size_t>(leaves_.size() / kFewestChunks, 1, kLargestChunk)) {}

}  // namespace fourfold::core
