#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "search/table.hpp"

namespace fourfold {

/// Shows which positions some thread is searching, so that the others can take different moves
/// first. It only affects the order of moves, so a collision or a stale sign does no harm.
class BusyNodes {
 public:
  explicit BusyNodes(int threads) : signs_(std::bit_ceil(512U * static_cast<unsigned>(threads))) {}

  [[nodiscard]] bool is_taken(Bits key) const {
    return sign_for(key).load(std::memory_order_relaxed) == hash_key(key);
  }

  void put_up(Bits key) { sign_for(key).store(hash_key(key), std::memory_order_relaxed); }
  void take_down(Bits key) { sign_for(key).store(0, std::memory_order_relaxed); }

 private:
  std::atomic<std::uint64_t>& sign_for(Bits key) const {
    return signs_[hash_key(key) & (signs_.size() - 1)];
  }

  mutable std::vector<std::atomic<std::uint64_t>> signs_;
};

/// The nodes, from the root down, that one thread is in and that other threads may be in too.
class SearchPath {
 public:
  /// A node is on the path, with a sign up, while this lives.
  class Step {
   public:
    Step(SearchPath& path, BusyNodes& busy_nodes, Bits key, int target)
        : path_(path),
          busy_nodes_(busy_nodes),
          above_(path.last_),
          key_(key),
          target_(target),
          put_up_sign_(!busy_nodes.is_taken(key)) {
      if (put_up_sign_) busy_nodes.put_up(key);
      path.last_ = this;
    }
    ~Step() {
      if (put_up_sign_) busy_nodes_.take_down(key_);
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
    bool put_up_sign_;
  };

  /// Whether the table has come to hold the answer for any of the nodes.
  [[nodiscard]] bool is_overtaken(const Table& table) const {
    for (const Step* step = last_; step != nullptr; step = step->above_) {
      if (table.probe(step->key_).decides(step->target_)) return true;
    }
    return false;
  }

 private:
  const Step* last_ = nullptr;
};

}  // namespace fourfold
