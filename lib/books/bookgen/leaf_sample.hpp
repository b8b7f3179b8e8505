#pragma once

#include <algorithm>
#include <mutex>
#include <vector>

#include "plumbing/base/random.hpp"

namespace fourfold::core {

/// A leaf is its place among all positions of the ply.
using Leaves = std::vector<std::uint64_t>;

/// A random choice of leaves, which does not depend on the order in which they are offered.
class LeafSample {
 public:
  LeafSample(std::uint64_t size, std::uint64_t seed)
      : size_(size), salt_(Random(seed).below(UINT64_MAX)) {}

  /// Any thread may call.
  void offer(const Leaves& leaves) {
    const std::lock_guard lock(mutex_);
    offered_ += leaves.size();
    kept_.insert(kept_.end(), leaves.begin(), leaves.end());
    if (kept_.size() / 2 > size_) thin_out();
  }
  [[nodiscard]] std::uint64_t offered() const { return offered_; }

  /// In rising order, and no more than `most`.
  Leaves take(std::uint64_t most = UINT64_MAX) {
    size_ = std::min(size_, most);
    thin_out();
    std::sort(kept_.begin(), kept_.end());
    return std::move(kept_);
  }

 private:
  /// Each leaf has a lot, which no other has, and the lowest lots stay.
  void thin_out() {
    if (kept_.size() <= size_) return;
    const auto lot_of = [this](std::uint64_t leaf) {
      std::uint64_t lot = leaf + salt_;
      for (int round = 0; round < 3; ++round) lot = (lot ^ lot >> 32) * 0x9e3779b97f4a7c15;
      return lot;
    };
    std::ranges::nth_element(kept_, kept_.begin() + static_cast<std::ptrdiff_t>(size_), {}, lot_of);
    kept_.resize(size_);
  }

  std::uint64_t size_;
  std::uint64_t salt_;
  std::mutex mutex_;
  Leaves kept_;
  std::uint64_t offered_ = 0;
};

}  // namespace fourfold::core
