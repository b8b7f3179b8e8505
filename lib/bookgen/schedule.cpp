#include "bookgen/schedule.hpp"

#include <algorithm>

namespace fourfold {
namespace {

constexpr std::size_t kLargestParcel = 256;
/// Enough parcels that shards and machines finish at about the same time.
constexpr std::size_t kFewestParcels = 128;

}  // namespace

std::vector<std::uint64_t> leaves_to_search(const Level& leaves, const Observer& observer) {
  std::vector<std::uint64_t> open;
  open.reserve(leaves.size());
  for (std::uint64_t leaf = 0; leaf < leaves.size(); ++leaf) {
    if (leaf % 4096 == 0) observer({"listing the work", leaf, leaves.size()});
    if (!immediate_score(leaves.position(leaf))) open.push_back(leaf);
  }
  return open;
}

Schedule::Schedule(std::vector<std::uint64_t> leaves, Shard shard) : leaves_(std::move(leaves)) {
  parcel_size_ = std::clamp<std::size_t>(
      leaves_.size() / std::max<std::size_t>(kFewestParcels, shard.count), 1, kLargestParcel);

  std::size_t kept = 0;
  for (std::size_t turn = 0; turn < leaves_.size(); ++turn) {
    if (shard.takes(turn / parcel_size_)) leaves_[kept++] = leaves_[turn];
  }
  leaves_.resize(kept);
}

}  // namespace fourfold
