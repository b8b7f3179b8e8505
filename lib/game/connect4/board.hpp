#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "plumbing/base/bits.hpp"

namespace fourfold::core {

/// A set of cells. Each column takes `height + 1` bits, from the bottom up. The extra guard bit is
/// always clear, so that a shift never carries a line into the next column:
///
///     .  .  .  .  .  .  .
///     5 12 19 26 33 40 47
///     4 11 18 25 32 39 46
///     3 10 17 24 31 38 45
///     2  9 16 23 30 37 44
///     1  8 15 22 29 36 43
///     0  7 14 21 28 35 42
using Bits = __uint128_t;

/// The size of a board. Columns and rows count from 0, from the bottom left.
class Board {
 public:
  static constexpr int kMinSide = 4;
  static constexpr int kMaxBits = 128;
  static constexpr int kMaxWidth = kMaxBits / (kMinSide + 1);

  /// The standard board, 7x6.
  constexpr Board() = default;
  /// Throws InputError for a size that is not supported.
  Board(int width, int height);
  static constexpr bool is_supported(int width, int height) {
    return width >= kMinSide && height >= kMinSide && height < kMaxBits / width;
  }
  /// Reads "7x6".
  static Board parse(std::string_view text);

  [[nodiscard]] constexpr int width() const { return width_; }
  [[nodiscard]] constexpr int height() const { return height_; }
  [[nodiscard]] constexpr int cells() const { return width_ * height_; }
  [[nodiscard]] constexpr int stride() const { return height_ + 1; }
  [[nodiscard]] constexpr int bits() const { return width_ * stride(); }
  [[nodiscard]] std::string name() const;

  [[nodiscard]] constexpr Bits cell(int column, int row) const {
    return Bits{1} << (column * stride() + row);
  }
  [[nodiscard]] constexpr Bits column_cells(int column) const {
    return Bits{(std::uint64_t{1} << height_) - 1} << (column * stride());
  }
  [[nodiscard]] Bits bottom_row() const;
  [[nodiscard]] Bits all_cells() const { return (bottom_row() << height_) - bottom_row(); }

  /// The bits of one column, guard included, moved down to bit 0.
  template <class Word>
  [[nodiscard]] constexpr std::uint64_t column_of(Word cells, int column) const {
    return static_cast<std::uint64_t>(cells >> (column * stride())) &
           ((std::uint64_t{1} << stride()) - 1);
  }

  template <class Word>
  [[nodiscard]] constexpr Word mirror(Word cells) const {
    Word image = 0;
    for (int column = 0; column < width_; ++column, cells >>= stride()) {
      image = image << stride() | column_of(cells, 0);
    }
    return image;
  }

  /// Columns from the centre outwards, the left one first where two are as central.
  [[nodiscard]] constexpr int central_column(int rank) const {
    const int offset = (rank + 1) / 2;
    return (width_ - 1) / 2 + ((rank + width_) % 2 == 0 ? -offset : offset);
  }

  [[nodiscard]] bool has_line(Bits stones) const;
  /// The cells, empty or not, that make a line with three of `stones`.
  [[nodiscard]] Bits completing_cells(Bits stones) const;

  bool operator==(const Board&) const = default;

 private:
  int width_ = 7;
  int height_ = 6;
};

}  // namespace fourfold::core
