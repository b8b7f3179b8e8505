#pragma once

#include <cstdint>
#include <vector>

#include "book/walk.hpp"
#include "jobs/shard.hpp"

namespace fourfold {

/// The leaves that the rules alone do not score.
std::vector<std::uint64_t> leaves_to_search(const Level& leaves, const Observer& observer);

/// The leaves that need a search, cut into parcels. They stay in key order: neighbours then have
/// the same columns on the left, and use each other's proofs. It depends on the level and shard
/// alone.
class Schedule {
 public:
  Schedule(std::vector<std::uint64_t> leaves, Shard shard);
  Schedule(const Level& leaves, Shard shard, const Observer& observer)
      : Schedule(leaves_to_search(leaves, observer), shard) {}

  [[nodiscard]] std::size_t size() const { return leaves_.size(); }
  [[nodiscard]] std::size_t parcel_size() const { return parcel_size_; }
  [[nodiscard]] std::uint64_t leaf(std::size_t turn) const { return leaves_[turn]; }

 private:
  std::vector<std::uint64_t> leaves_;
  std::size_t parcel_size_;
};

}  // namespace fourfold
