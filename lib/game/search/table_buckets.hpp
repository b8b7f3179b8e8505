#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "game/connect4/score.hpp"

namespace fourfold::core {

struct TableEntry {
  static constexpr int kMaxEffort = 7;

  Bits key = 0;  ///< 0 in an empty slot; no position has that key.
  Bounds bounds;
  int effort = 0;  ///< How dear the bounds were to prove, on a logarithmic scale.
};

/// Bounds and effort in `2 * ScoreBits + 3` bits. The extreme values stand for infinity.
template <int ScoreBits>
struct Payload {
  static constexpr int kBits = 2 * ScoreBits + 3;
  static constexpr int kLimit = (1 << (ScoreBits - 1)) - 1;
  static constexpr std::uint32_t kMask = (1U << ScoreBits) - 1;

  static std::uint32_t pack(const TableEntry& entry) {
    const auto lower = static_cast<std::uint32_t>(std::max(entry.bounds.lower, -kLimit) + kLimit);
    const auto upper = static_cast<std::uint32_t>(std::min(entry.bounds.upper, kLimit) + kLimit);
    return (static_cast<std::uint32_t>(entry.effort) << ScoreBits | upper) << ScoreBits | lower;
  }

  static TableEntry unpack(Bits key, std::uint32_t bits) {
    const int lower = static_cast<int>(bits & kMask) - kLimit;
    const int upper = static_cast<int>(bits >> ScoreBits & kMask) - kLimit;
    return {key,
            {lower == -kLimit ? -kInfiniteScore : lower, upper == kLimit ? kInfiniteScore : upper},
            static_cast<int>(bits >> (2 * ScoreBits)) & TableEntry::kMaxEffort};
  }
};

/// For boards up to 7x6. An entry, whole key included, is one atomic word, so it cannot tear.
class alignas(64) WordBucket {
  using Packing = Payload<6>;

 public:
  static constexpr int kSlots = 8;
  static constexpr int kKeyBits = 64 - Packing::kBits;
  static_assert(kKeyBits / 2 < Packing::kLimit, "every score of such a board must fit");

  [[nodiscard]] bool holds(int slot, Bits key) const {
    return words_[slot].load(std::memory_order_relaxed) >> Packing::kBits == key;
  }

  [[nodiscard]] TableEntry read(int slot) const {
    const std::uint64_t word = words_[slot].load(std::memory_order_relaxed);
    return Packing::unpack(word >> Packing::kBits, static_cast<std::uint32_t>(word));
  }

  void write(int slot, const TableEntry& entry) {
    words_[slot].store(
        static_cast<std::uint64_t>(entry.key) << Packing::kBits | Packing::pack(entry),
        std::memory_order_relaxed);
  }

 private:
  std::array<std::atomic<std::uint64_t>, kSlots> words_;
};

/// For larger boards, whose entries span several words. A version number is odd during a write.
/// Nobody waits for it: a reader that meets a write sees an empty slot, and a writer gives up.
class alignas(64) VersionedBucket {
  using Packing = Payload<7>;

 public:
  static constexpr int kSlots = 3;
  static_assert(Packing::kLimit == kInfiniteScore);

  /// Only a hint; `read` has the last word.
  [[nodiscard]] bool holds(int slot, Bits key) const {
    return low_[slot].load(std::memory_order_relaxed) == static_cast<std::uint64_t>(key) &&
           high_[slot].load(std::memory_order_relaxed) == static_cast<std::uint64_t>(key >> 64);
  }

  [[nodiscard]] TableEntry read(int slot) const {
    // Each load acquires, so one that sees a write makes the last load see its odd version too.
    const std::uint32_t version = version_.load(std::memory_order_acquire);
    const Bits key = Bits{high_[slot].load(std::memory_order_acquire)} << 64 |
                     low_[slot].load(std::memory_order_acquire);
    const std::uint32_t payload = payloads_[slot].load(std::memory_order_acquire);
    const bool whole = version % 2 == 0 && version == version_.load(std::memory_order_relaxed);
    return whole ? Packing::unpack(key, payload) : TableEntry{};
  }

  void write(int slot, const TableEntry& entry) {
    std::uint32_t version = version_.load(std::memory_order_relaxed) & ~1U;
    if (!version_.compare_exchange_strong(version, version + 1, std::memory_order_acquire)) return;
    low_[slot].store(static_cast<std::uint64_t>(entry.key), std::memory_order_release);
    high_[slot].store(static_cast<std::uint64_t>(entry.key >> 64), std::memory_order_release);
    payloads_[slot].store(Packing::pack(entry), std::memory_order_release);
    version_.store(version + 2, std::memory_order_release);
  }

 private:
  std::atomic<std::uint32_t> version_;
  std::array<std::atomic<std::uint32_t>, kSlots> payloads_;
  std::array<std::atomic<std::uint64_t>, kSlots> low_;
  std::array<std::atomic<std::uint64_t>, kSlots> high_;
};

static_assert(sizeof(WordBucket) == 64 && sizeof(VersionedBucket) == 64, "one cache line each");

}  // namespace fourfold::core
