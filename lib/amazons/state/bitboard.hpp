#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "base/bits.hpp"

namespace fourfold::amazons {

constexpr int kLargestSize = 10;
constexpr int kSquares = kLargestSize * kLargestSize;

/// From 0 to 99, row by row from the top left. A smaller board is the top left corner of this one.
using Square = std::uint8_t;
/// A set of squares, each the bit of its number.
using Squares = __uint128_t;

constexpr Square square_at(int row, int column) {
  return static_cast<Square>(row * kLargestSize + column);
}
constexpr int row_of(int square) { return square / kLargestSize; }
constexpr int column_of(int square) { return square % kLargestSize; }

constexpr Squares only(int square) { return Squares{1} << square; }
constexpr bool has(Squares squares, int square) { return (squares & only(square)) != 0; }
constexpr int count(Squares squares) { return count_bits(squares); }
/// The set must not be empty.
constexpr Square first_of(Squares squares) {
  const auto low = static_cast<std::uint64_t>(squares);
  return static_cast<Square>(
      low != 0 ? std::countr_zero(low)
               : 64 + std::countr_zero(static_cast<std::uint64_t>(squares >> 64)));
}

/// For `for (const Square square : each(squares))`.
struct each {
  Squares rest;

  constexpr explicit each(Squares squares) : rest(squares) {}
  [[nodiscard]] constexpr each begin() const { return *this; }
  [[nodiscard]] static constexpr each end() { return each(0); }
  constexpr Square operator*() const { return first_of(rest); }
  constexpr void operator++() { rest &= rest - 1; }
  bool operator==(const each&) const = default;
};

constexpr Squares rectangle(int rows, int columns) {
  Squares squares = 0;
  for (int row = 0; row < rows; ++row) squares |= (only(columns) - 1) << square_at(row, 0);
  return squares;
}

constexpr Squares kAllSquares = rectangle(kLargestSize, kLargestSize);
constexpr Squares kWestEdge = rectangle(kLargestSize, 1);
constexpr Squares kEastEdge = kWestEdge << (kLargestSize - 1);

/// The squares and those a king's step from them.
constexpr Squares around(Squares squares) {
  squares |= (squares & ~kEastEdge) << 1 | (squares & ~kWestEdge) >> 1;
  return (squares | squares << kLargestSize | squares >> kLargestSize) & kAllSquares;
}

/// The `seeds`, and the squares of `open` that they are joined to through it.
constexpr Squares flood(Squares seeds, Squares open) {
  for (Squares before = 0; seeds != before;) {
    before = seeds;
    seeds |= around(seeds) & open;
  }
  return seeds;
}

/// The squares of `empty` that a queen or an arrow reaches from a square.
Squares queen_reach(Square from, Squares empty);

}  // namespace fourfold::amazons
