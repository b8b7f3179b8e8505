#pragma once

#include "game/search/lemma_bucket.hpp"
#include "game/search/shapes.hpp"
#include "plumbing/system/pages.hpp"

namespace fourfold::core {

/// The memory in which all threads keep their lemmas; kernel/lemmas.hpp says what those are.
///
/// It is cut into segments that fit a processor's cache, and at first each thread has one to
/// itself. Beyond the cache a node takes twice as long, which only long or related searches win
/// back. For those, the threads share their segments, and take twice as many as the work goes on.
class LemmaStore {
 public:
  /// The words in a lemma's body.
  static constexpr std::size_t body_words(Board board) {
    return with_fixed(board, []<class Fixed>(Fixed) { return Fixed::kLemmaWords; });
  }

  /// The buckets that one thread uses. An outdated view is safe, but misses some lemmas.
  class View {
   public:
    [[nodiscard]] LemmaBucket& bucket(std::uint64_t hash, std::size_t bucket_bytes) const {
      const std::size_t index =
          ((hash >> 32) * segment_buckets_ >> 32) + (hash >> 8 & segment_mask_) * segment_buckets_;
      return *reinterpret_cast<LemmaBucket*>(start_ + index * bucket_bytes);
    }
    [[nodiscard]] std::size_t buckets() const { return segment_buckets_ * (segment_mask_ + 1); }
    [[nodiscard]] LemmaBucket& operator[](std::size_t index) const {
      return *reinterpret_cast<LemmaBucket*>(start_ + index * bucket_bytes_);
    }

   private:
    friend LemmaStore;
    char* start_ = nullptr;
    std::size_t bucket_bytes_ = 0;
    std::size_t segment_buckets_ = 0;
    std::size_t segment_mask_ = 0;
  };

  LemmaStore(Board board, std::size_t bytes, int threads);

  [[nodiscard]] View view(int thread) const;
  [[nodiscard]] std::size_t bytes_in_use() const;

  /// In bytes for each node. Every node leaves a lemma, but few are wanted for long, and fresh
  /// memory costs time too. Related positions want more of them again than one search does.
  enum class Growth { kForOneSearch = 32, kForRelatedSearches = 64 };
  void allow(Growth growth) {
    if (bytes_per_node_ < static_cast<int>(growth)) bytes_per_node_ = static_cast<int>(growth);
  }
  /// Tells of some more nodes, after which the store may be larger.
  void report(std::uint64_t nodes);

 private:
  void grow();

  std::size_t body_words_;
  std::size_t bucket_bytes_;
  std::size_t threads_;
  std::size_t segment_limit_;
  std::size_t segment_buckets_;
  Pages memory_;
  std::atomic<std::size_t> shared_segments_ = 0;  // 0 while each thread has its own.

  alignas(64) std::atomic<std::uint64_t> nodes_ = 0;
  std::atomic<int> bytes_per_node_ = 0;
  std::atomic_flag growing_;
};

}  // namespace fourfold::core
