#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "search/transposition_table.hpp"

namespace fourfold::core {

/// Shows which positions some thread is searching, so that the others can take different moves
/// first. It only affects the order of moves, so a collision or a stale mark does no harm.
class BusyNodes {
 public:
  explicit BusyNodes(int threads) : marks_(std::bit_ceil(512U * static_cast<unsigned>(threads))) {}

  [[nodiscard]] bool is_busy(Bits key) const {
    return mark_for(key).load(std::memory_order_relaxed) == hash_key(key);
  }

  void mark(Bits key) { mark_for(key).store(hash_key(key), std::memory_order_relaxed); }
  void unmark(Bits key) { mark_for(key).store(0, std::memory_order_relaxed); }

 private:
  std::atomic<std::uint64_t>& mark_for(Bits key) const {
    return marks_[hash_key(key) & (marks_.size() - 1)];
  }

  mutable std::vector<std::atomic<std::uint64_t>> marks_;
};

/// The nodes, from the root down, that one thread is in and that other threads may be in too.
class SearchPath {
 public:
  /// A node is on the path, and marked as busy, while this lives.
  class Step {
   public:
    Step(SearchPath& path, BusyNodes& busy_nodes, Bits key, int target)
        : path_(path),
          busy_nodes_(busy_nodes),
          above_(path.last_),
          key_(key),
          target_(target),
          marked_(!busy_nodes.is_busy(key)) {
      if (marked_) busy_nodes.mark(key);
      path.last_ = this;
    }
    ~Step() {
      if (marked_) busy_nodes_.unmark(key_);
      path_.last_ = above_;
    }
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;

   private:
    friend SearchPath;
    SearchPath& path_;
    BusyNodes& busy_nodes_;
    const Step* above_;
    Bits key_;
    int target_;
    bool marked_;
  };

  /// Whether the table has come to hold the answer for any of the nodes.
  [[nodiscard]] bool is_overtaken(const TranspositionTable& table) const {
    for (const Step* step = last_; step != nullptr; step = step->above_) {
      if (table.probe(step->key_).decides(step->target_)) return true;
    }
    return false;
  }

 private:
  const Step* last_ = nullptr;
};

}  // namespace fourfold::core
