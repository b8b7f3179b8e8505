#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "game/connect4/position.hpp"

namespace fourfold::core {

/// A position as a number: column by column from the left, bottom up, `10` for a stone of the first
/// player, `11` for one of the second, and `0` to end the column. Up to 252 bits.
struct HuffmanKey {
  Bits high = 0;
  Bits low = 0;

  static constexpr int length(Board board, int stones) { return 2 * stones + board.width(); }

  [[nodiscard]] constexpr bool bit(int index) const {
    return ((index < 128 ? low >> index : high >> (index - 128)) & 1) != 0;
  }
  /// Shifts in from 1 to 63 bits.
  constexpr void append(std::uint64_t bits, int count) {
    high = high << count | low >> (128 - count);
    low = low << count | bits;
  }
  constexpr HuffmanKey operator+(std::uint64_t gap) const {
    return {high + static_cast<Bits>(low + gap < low), low + gap};
  }
  constexpr HuffmanKey operator-(const HuffmanKey& other) const {
    return {high - other.high - static_cast<Bits>(low < other.low), low - other.low};
  }
  auto operator<=>(const HuffmanKey&) const = default;
};

HuffmanKey huffman_key(const Position& position);

/// The keys of a position and of its mirror image.
std::array<HuffmanKey, 2> huffman_keys_both_ways(const Position& position);
/// The smaller of the two.
HuffmanKey folded_huffman_key(const Position& position);

/// Throws FormatError unless the key is that of a position with so many stones.
Position from_huffman_key(Board board, int stones, const HuffmanKey& key);

}  // namespace fourfold::core
