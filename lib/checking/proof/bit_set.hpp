#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <functional>

namespace fourfold::core::proof {

/// A set of the numbers below `64 * kWords`. A loop over it takes them in rising order.
template <int kWords>
class BitSet {
 public:
  static constexpr int kCapacity = 64 * kWords;

  void add(int number) { words_[number >> 6] |= std::uint64_t{1} << (number & 63); }
  void remove(int number) { words_[number >> 6] &= ~(std::uint64_t{1} << (number & 63)); }
  [[nodiscard]] bool has(int number) const {
    return (words_[number >> 6] >> (number & 63) & 1) != 0;
  }
  [[nodiscard]] bool empty() const {
    std::uint64_t any = 0;
#pragma GCC unroll 8
    for (const std::uint64_t word : words_) any |= word;
    return any == 0;
  }
  [[nodiscard]] int size() const {
    int size = 0;
    for (const std::uint64_t word : words_) size += std::popcount(word);
    return size;
  }
  [[nodiscard]] std::uint64_t hash() const {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : words_) hash = (hash + word) * 0x9e3779b97f4a7c15;
    return hash ^ (hash >> 32);
  }

  // Left to itself, the compiler calls these, and a proof takes much longer.
  [[gnu::always_inline]] BitSet operator|(BitSet other) const { return other |= *this; }
  [[gnu::always_inline]] BitSet operator&(BitSet other) const { return other &= *this; }
  [[gnu::always_inline]] BitSet operator-(BitSet other) const { return BitSet(*this) -= other; }
  [[gnu::always_inline]] BitSet& operator|=(BitSet other) { return combine(other, std::bit_or()); }
  [[gnu::always_inline]] BitSet& operator&=(BitSet other) { return combine(other, std::bit_and()); }
  [[gnu::always_inline]] BitSet& operator-=(BitSet other) {
    return combine(other & *this, std::bit_xor());
  }
  bool operator==(BitSet other) const { return other.combine(*this, std::bit_xor()).empty(); }

  /// The set must not be empty.
  [[nodiscard]] int first() const { return *begin(); }

  struct Iterator {
    const BitSet& set;
    int word;
    std::uint64_t rest;

    int operator*() const { return 64 * word + std::countr_zero(rest); }
    void operator++() {
      rest &= rest - 1;
      skip_empty_words();
    }
    bool operator!=(int /*end*/) const { return rest != 0; }
    void skip_empty_words() {
      while (rest == 0 && word + 1 < kWords) rest = set.words_[++word];
    }
  };
  [[nodiscard]] Iterator begin() const {
    Iterator start{*this, 0, words_[0]};
    start.skip_empty_words();
    return start;
  }
  [[nodiscard]] int end() const { return 0; }

 private:
  [[gnu::always_inline]] BitSet& combine(const BitSet& other, auto operation) {
#pragma GCC unroll 8
    for (int word = 0; word < kWords; ++word)
      words_[word] = operation(words_[word], other.words_[word]);
    return *this;
  }

  std::array<std::uint64_t, kWords> words_{};
};

}  // namespace fourfold::core::proof
