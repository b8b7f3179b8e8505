#pragma once

#include <atomic>
#include <cstdint>

#include "amazons/eval/evaluator.hpp"
#include "plumbing/system/pages.hpp"

namespace fourfold::core::amazons {

/// A position in full, so that no two are ever taken for each other.
struct PositionKey {
  std::uint64_t low;     ///< Of the empty squares.
  std::uint64_t queens;  ///< Seven bits each, and then the highest empty squares.
  std::uint32_t middle;

  explicit PositionKey(const Snapshot& position);
  PositionKey() = default;
  /// What is off the board is left out.
  [[nodiscard]] Snapshot position() const;
  bool operator==(const PositionKey&) const = default;
};

/// The mover loses with `too_few` spare moves or fewer, and wins with `enough` or more.
struct SpareBounds {
  std::int8_t too_few = INT8_MIN;
  std::int8_t enough = INT8_MAX;

  static SpareBounds from(int spare, bool wins);
  [[nodiscard]] bool decide(int spare) const { return spare <= too_few || spare >= enough; }
};

/// What the threads of a solver have proven. It starts small and doubles as it fills, up to its
/// memory; after that the cheapest results give way.
class OutcomeTable {
 public:
  explicit OutcomeTable(std::size_t bytes);

  [[nodiscard]] SpareBounds find(const PositionKey& key) const;
  void store(const PositionKey& key, SpareBounds bounds, std::uint64_t nodes);
  /// Tells of so many stores, some time after them.
  void count_stores(std::uint64_t stores);

 private:
  struct Entry {
    std::uint64_t low;
    std::uint64_t queens;
    std::uint32_t middle;
    SpareBounds bounds;
    std::uint8_t cost;  ///< 0 in an unused entry.

    [[nodiscard]] bool has(const PositionKey& key) const {
      return low == key.low && queens == key.queens && middle == key.middle && cost != 0;
    }
  };

  struct alignas(128) Bucket {
    std::atomic_flag is_locked;
    std::array<Entry, 5> entries;

    void lock();
    void unlock() { is_locked.clear(std::memory_order_release); }
  };

  static std::uint64_t hash_of(std::uint64_t low, std::uint64_t queens, std::uint32_t middle);
  [[nodiscard]] Bucket& bucket_of(const PositionKey& key) const;
  [[nodiscard]] Bucket& bucket_at(std::uint64_t hash, std::size_t segments) const;

  std::size_t most_segments_;
  std::size_t segment_buckets_;
  Pages memory_;
  std::atomic<std::size_t> segments_ = 1;
  std::atomic<std::uint64_t> stores_ = 0;
  std::atomic_flag is_growing_;
};

}  // namespace fourfold::core::amazons
