#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "game/connect4/score.hpp"
#include "plumbing/system/pages.hpp"

namespace fourfold::core {

/// Spreads a key over all 64 bits.
constexpr std::uint64_t hash_key(Bits key) {
  constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15;
  std::uint64_t hash =
      (static_cast<std::uint64_t>(key) + static_cast<std::uint64_t>(key >> 64) * kOdd) * kOdd;
  hash = (hash ^ (hash >> 32)) * kOdd;
  return hash ^ (hash >> 32);
}

/// The bounds that all threads share, by position key. Whole keys are stored, so an answer is never
/// another position's; a race or a full bucket can only lose an entry. No call waits for a thread.
///
/// Only the start of the memory is in use at first, so a small job never touches the rest.
class TranspositionTable {
 public:
  static constexpr std::size_t kBucketBytes = 64;

  TranspositionTable(Board board, std::size_t bytes);

  void prefetch(Bits key) const {
    __builtin_prefetch(memory_.as<char>() + kBucketBytes * index(key));
  }
  [[nodiscard]] Bounds probe(Bits key) const;
  /// Adds to what is known of a position. `nodes` is what the proof cost.
  void store(Bits key, Bounds bounds, std::uint64_t nodes);

  /// Takes more of the memory into use if that many more entries would crowd the table.
  void expect(std::uint64_t entries);
  [[nodiscard]] std::size_t bytes_in_use() const { return buckets_in_use_ * kBucketBytes; }

 private:
  /// Linear hashing: doubling moves an entry either nowhere or up by the old size.
  static std::size_t index_among(Bits key, std::size_t buckets) {
    const std::size_t span = std::bit_ceil(buckets);
    const std::size_t bucket = hash_key(key) & (span - 1);
    return bucket < buckets ? bucket : bucket - span / 2;
  }
  [[nodiscard]] std::size_t index(Bits key) const {
    return index_among(key, buckets_in_use_.load(std::memory_order_relaxed));
  }
  template <class Bucket>
  void grow();

  bool one_word_entries_;
  std::size_t bucket_limit_;
  Pages memory_;
  std::atomic<std::size_t> buckets_in_use_;
  alignas(64) std::atomic<std::uint64_t> expected_entries_ = 0;
  std::atomic_flag growing_;
};

}  // namespace fourfold::core
