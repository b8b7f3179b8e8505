#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace fourfold::core::amazons {

constexpr int kLargestSize = 10;
constexpr int kSquares = kLargestSize * kLargestSize;

/// From 0 to 99, row by row from the top left. A smaller board is the top left corner of this one.
using Square = std::uint8_t;
/// A set of squares, each the bit of its number. What is written for any `Set` also takes a machine
/// word, which holds the first rows.
using Squares = __uint128_t;

constexpr Square square_at(int row, int column) {
  return static_cast<Square>(row * kLargestSize + column);
}
constexpr int row_of(int square) { return square / kLargestSize; }
constexpr int column_of(int square) { return square % kLargestSize; }

constexpr Squares only(int square) { return Squares{1} << square; }
template <class Set>
constexpr bool has(Set squares, int square) {
  return (squares >> square & 1) != 0;
}
/// Spelled out, since without a switch for the processor the built-in is a call to a library.
constexpr int count(std::uint64_t bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return static_cast<int>(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}
constexpr int count(Squares squares) {
  return count(static_cast<std::uint64_t>(squares)) +
         count(static_cast<std::uint64_t>(squares >> 64));
}
/// The set must not be empty.
constexpr Square first_of(std::uint64_t bits) { return static_cast<Square>(__builtin_ctzll(bits)); }
constexpr Square first_of(Squares squares) {
  const auto low = static_cast<std::uint64_t>(squares);
  return static_cast<Square>(
      low != 0 ? std::countr_zero(low)
               : 64 + std::countr_zero(static_cast<std::uint64_t>(squares >> 64)));
}

/// For the empty set 0.
constexpr int last_of(std::uint64_t bits) { return 63 - __builtin_clzll(bits | 1); }
constexpr int last_of(Squares squares) {
  const auto high = static_cast<std::uint64_t>(squares >> 64);
  return high != 0 ? 64 + last_of(high) : last_of(static_cast<std::uint64_t>(squares));
}

/// For `for (const Square square : each(squares))`.
template <class Set>
struct each {
  Set rest;

  constexpr explicit each(Set squares) : rest(squares) {}
  [[nodiscard]] constexpr each begin() const { return *this; }
  [[nodiscard]] static constexpr each end() { return each(0); }
  constexpr Square operator*() const { return first_of(rest); }
  constexpr void operator++() { rest &= rest - 1; }
  bool operator==(const each&) const = default;
};

/// Where a mirror or a turn of single squares takes a set.
constexpr Squares image_of(Squares squares, const auto& image_of_square) {
  Squares image = 0;
  for (const Square square : each(squares)) image |= only(image_of_square(square));
  return image;
}

constexpr Squares rectangle(int rows, int columns) {
  Squares squares = 0;
  for (int row = 0; row < rows; ++row) squares |= (only(columns) - 1) << square_at(row, 0);
  return squares;
}

constexpr Squares kAllSquares = rectangle(kLargestSize, kLargestSize);
constexpr Squares kWestEdge = rectangle(kLargestSize, 1);
constexpr Squares kEastEdge = kWestEdge << (kLargestSize - 1);

/// The squares and those a king's step from them.
template <class Set>
constexpr Set around(Set squares) {
  constexpr auto kBoard = static_cast<Set>(
      rectangle(std::min<int>(8 * sizeof(Set), kSquares) / kLargestSize, kLargestSize));
  squares |=
      (squares & ~static_cast<Set>(kEastEdge)) << 1 | (squares & ~static_cast<Set>(kWestEdge)) >> 1;
  return (squares | squares << kLargestSize | squares >> kLargestSize) & kBoard;
}

/// The `seeds`, and the squares of `open` that they are joined to through it.
template <class Set>
constexpr Set flood(Set seeds, Set open) {
  for (Set before = 0; seeds != before;) {
    before = seeds;
    seeds |= around(seeds) & open;
  }
  return seeds;
}

/// The empty squares that some queens can ever get to, unless the other side makes way.
template <class Set>
constexpr Set range_of(Set queens, Set empty) {
  return flood(queens, empty) & empty;
}

template <class Set>
inline constexpr std::array<Set, kSquares> kNeighbours = [] {
  std::array<Set, kSquares> all{};
  for (int square = 0; square < kSquares; ++square)
    all[square] = static_cast<Set>(around(only(square)) ^ only(square));
  return all;
}();

/// Along each line through a square, the squares with higher numbers (`kWay` 1) or lower ones (-1).
template <class Set, int kWay>
inline constexpr auto kRays = [] {
  constexpr std::array<std::array<int, 2>, 4> kSteps{{{0, 1}, {1, -1}, {1, 0}, {1, 1}}};
  std::array<std::array<Set, 4>, kSquares> rays{};
  for (int square = 0; square < kSquares; ++square) {
    for (int line = 0; line < 4; ++line) {
      for (int distance = kWay;; distance += kWay) {
        const int row = row_of(square) + distance * kSteps[line][0];
        const int column = column_of(square) + distance * kSteps[line][1];
        if (row < 0 || row >= kLargestSize || column < 0 || column >= kLargestSize) break;
        rays[square][line] |= static_cast<Set>(only(square_at(row, column)));
      }
    }
  }
  return rays;
}();

/// The squares of `empty` that a queen or an arrow reaches from a square.
template <class Set>
Set queen_reach(Square from, Set empty) {
  Set reach = 0;
#pragma GCC unroll 4
  for (int line = 0; line < 4; ++line) {
    const Set rising = kRays<Set, 1>[from][line];
    const Set falling = kRays<Set, -1>[from][line];
    reach |= rising & ((rising & ~empty) - 1);
    // No ray falls from square 0, so that stands for nothing in the way.
    reach |= falling ^ kRays<Set, -1>[last_of(falling & ~empty)][line];
  }
  return reach & empty;
}

/// Spreads sets of squares over 64 bits, for tables.
constexpr std::uint64_t mix_in(std::uint64_t hash, Squares squares) {
  for (const Squares half : {squares, squares >> 64}) {
    hash = (hash ^ static_cast<std::uint64_t>(half)) * 0x9e3779b97f4a7c15;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93;
    hash ^= hash >> 29;
  }
  return hash;
}

}  // namespace fourfold::core::amazons
