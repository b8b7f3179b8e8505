#include "books/bookgen/schedule.hpp"

#include <algorithm>

#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core {
namespace {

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

}  // namespace fourfold::core
