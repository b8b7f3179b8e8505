#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "game/search/transposition_table.hpp"

namespace fourfold::core {

/// Shows which positions some thread is searching, so that the others can take different moves
/// first. It only affects the order of moves, so a collision or a stale mark does no harm.
class BusyNodes {
 public:
  explicit BusyNodes(int threads) : marks_(std::bit_ceil(512U * static_cast<unsigned>(threads))) {}

  [[nodiscard]] bool is_busy(Bits key) const {
    return mark_for(key).load(std::memory_order_relaxed) == hash_key(key);
  }

  /// False if it was marked already.
  bool mark(Bits key) {
    if (is_busy(key)) return false;
    mark_for(key).store(hash_key(key), std::memory_order_relaxed);
    return true;
  }
  void unmark(Bits key) { mark_for(key).store(0, std::memory_order_relaxed); }

 private:
  std::atomic<std::uint64_t>& mark_for(Bits key) const {
    return marks_[hash_key(key) & (marks_.size() - 1)];
  }

  mutable std::vector<std::atomic<std::uint64_t>> marks_;
};

}  // namespace fourfold::core
