#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace fourfold::core {

/// A few lemmas that threads share. Each has a one-word *label* in the bucket's first cache line,
/// which is all that most look-ups read, and a *body* of some words in the lines that follow.
///
/// A version number is odd during a write. Nobody waits for it: a reader that meets a write finds
/// nothing, and a writer gives up. So a race can lose a lemma, but never mixes two.
class alignas(64) LemmaBucket {
 public:
  static constexpr int kWays = 7;
  using Word = std::atomic<std::uint64_t>;

  static constexpr std::size_t bytes_for(std::size_t body_words) {
    return 64 + (kWays * body_words * sizeof(Word) + 63) / 64 * 64;
  }

  /// One more word follows the last label, so whole vectors can be loaded. 0 is no lemma's label.
  [[nodiscard]] const Word* labels() const { return labels_.data(); }

  /// Returns the label, or 0 if a write got in the way.
  template <std::size_t Words>
  [[nodiscard]] std::uint64_t read(int way, std::array<std::uint64_t, Words>& copy) const {
    // Each load acquires, so one that sees a write makes the last load see its odd version too.
    const std::uint32_t version = version_.load(std::memory_order_acquire);
    const std::uint64_t label = labels_[way].load(std::memory_order_acquire);
#pragma GCC unroll 16
    for (std::size_t word = 0; word < Words; ++word)
      copy[word] = body(way, Words)[word].load(std::memory_order_acquire);
    return version % 2 == 0 && version == version_.load(std::memory_order_relaxed) ? label : 0;
  }

  /// False if another thread is writing.
  [[nodiscard]] bool begin_write() {
    std::uint32_t version = version_.load(std::memory_order_relaxed) & ~1U;
    return version_.compare_exchange_strong(version, version + 1, std::memory_order_acquire);
  }

  /// Replaces the lemma that has gone unused for longest.
  template <std::size_t Words>
  void add(std::uint64_t label, const std::array<std::uint64_t, Words>& words) {
    if (!begin_write()) return;
    const int way = stalest();
    labels_[way].store(label, std::memory_order_release);
    auto* const target = reinterpret_cast<Word*>(this + 1) + way * Words;
#pragma GCC unroll 16
    for (std::size_t word = 0; word < Words; ++word)
      target[word].store(words[word], std::memory_order_release);
    version_.store(version_.load(std::memory_order_relaxed) + 1, std::memory_order_release);
    touch(way);
  }

  /// Makes a way the most recently used, unless it is nearly that. So a lemma that all threads want
  /// is only read, and stays in all their caches.
  void touch(int way) {
    const std::uint32_t ways = order();
    const std::uint32_t others = ways ^ (kEachDigit * way);
    const int shift = std::countr_zero((others - kEachDigit) & ~others & (kEachDigit << 3)) - 3;
    if (shift < 4 * kRecentWays) return;
    const std::uint32_t newer = (1U << shift) - 1;
    const std::uint32_t older = ~(newer << 4 | 15);
    order_.store(((ways & older) | (ways & newer) << 4 | way) ^ kFirstOrder,
                 std::memory_order_relaxed);
  }

  /// Into a bucket that no other thread uses yet. It stays empty if a write gets in the way.
  void copy_from(const LemmaBucket& other, std::size_t body_words) {
    const std::uint32_t version = other.version_.load(std::memory_order_acquire);
    const auto copy = [](const Word* from, std::size_t count, Word* to) {
      for (std::size_t word = 0; word < count; ++word)
        to[word].store(from[word].load(std::memory_order_acquire), std::memory_order_relaxed);
    };
    copy(other.labels(), kWays, labels_.data());
    copy(other.body(0, body_words), kWays * body_words, reinterpret_cast<Word*>(this + 1));
    order_.store(other.order_.load(std::memory_order_relaxed), std::memory_order_relaxed);
    if (version % 2 == 0 && version == other.version_.load(std::memory_order_relaxed)) return;
    for (Word& label : labels_) label.store(0, std::memory_order_relaxed);
  }

 private:
  static constexpr int kRecentWays = 4;
  static constexpr std::uint32_t kEachDigit = 0x1111111;
  /// The order is stored relative to this one, so that zeroed memory is an empty bucket.
  static constexpr std::uint32_t kFirstOrder = 0x0123456;

  [[nodiscard]] const Word* body(int way, std::size_t body_words) const {
    return reinterpret_cast<const Word*>(this + 1) + way * body_words;
  }

  [[nodiscard]] int stalest() const { return static_cast<int>(order() >> (4 * (kWays - 1))); }

  /// The ways as hexadecimal digits, the most recently used lowest.
  [[nodiscard]] std::uint32_t order() const {
    return order_.load(std::memory_order_relaxed) ^ kFirstOrder;
  }

  std::array<Word, kWays> labels_;
  std::atomic<std::uint32_t> version_;
  std::atomic<std::uint32_t> order_;
};

static_assert(sizeof(LemmaBucket) == 64, "one cache line");

}  // namespace fourfold::core
