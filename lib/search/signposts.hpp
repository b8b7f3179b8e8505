#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "search/table.hpp"

namespace fourfold {

/// Shows which positions some thread is searching, so that the others can take different moves
/// first. It only affects the order of moves, so a collision or a stale sign does no harm.
class Signposts {
 public:
  explicit Signposts(int threads) : signs_(std::bit_ceil(512U * static_cast<unsigned>(threads))) {}

  [[nodiscard]] bool is_taken(Bits key) const {
    const std::uint64_t hash = hash_key(key);
    return signs_[hash & (signs_.size() - 1)].load(std::memory_order_relaxed) == hash;
  }

  /// A sign that stands while the object lives.
  class Sign {
   public:
    /// With no signposts, or where one stands already, it does nothing.
    Sign(Signposts* posts, Bits key) {
      if (posts == nullptr || posts->is_taken(key)) return;
      const std::uint64_t hash = hash_key(key);
      sign_ = &posts->signs_[hash & (posts->signs_.size() - 1)];
      sign_->store(hash, std::memory_order_relaxed);
    }
    ~Sign() {
      if (sign_ != nullptr) sign_->store(0, std::memory_order_relaxed);
    }
    Sign(const Sign&) = delete;
    Sign& operator=(const Sign&) = delete;

   private:
    std::atomic<std::uint64_t>* sign_ = nullptr;
  };

 private:
  std::vector<std::atomic<std::uint64_t>> signs_;
};

}  // namespace fourfold
