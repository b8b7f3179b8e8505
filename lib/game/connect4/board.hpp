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

/// Which game is played: the size of the board, and how many stones in a row win on it. Columns and
/// rows count from 0, from the bottom left.
class Board {
 public:
  static constexpr int kMinSide = 4;
  static constexpr int kMaxBits = 128;
  static constexpr int kMaxWidth = kMaxBits / (kMinSide + 1);
  static constexpr int kMinLineLength = 3;
  static constexpr int kUsualLineLength = 4;
  static constexpr int kMaxLineLength = 6;

  /// The standard game: four in a row on 7x6.
  constexpr Board() = default;
  /// Throws InputError for a size or a length that is not supported.
  Board(int width, int height, int line_length = kUsualLineLength);
  static constexpr bool is_supported(int width, int height, int line_length = kUsualLineLength) {
    return width >= kMinSide && height >= kMinSide && height < kMaxBits / width &&
           line_length >= kMinLineLength && line_length <= kMaxLineLength;
  }
  /// Reads "7x6", as a board for four in a row.
  static Board parse(std::string_view text);
  [[nodiscard]] Board with_line_length(int length) const { return {width_, height_, length}; }

  [[nodiscard]] constexpr int width() const { return width_; }
  [[nodiscard]] constexpr int height() const { return height_; }
  [[nodiscard]] constexpr int line_length() const { return line_length_; }
  [[nodiscard]] constexpr bool has_usual_lines() const { return line_length_ == kUsualLineLength; }
  [[nodiscard]] constexpr int cells() const { return width_ * height_; }
  [[nodiscard]] constexpr int stride() const { return height_ + 1; }
  [[nodiscard]] constexpr int bits() const { return width_ * stride(); }

  /// "7x6", as `parse` reads it.
  [[nodiscard]] std::string size_name() const;
  /// "four in a row".
  [[nodiscard]] std::string line_name() const;
  /// Different for each game: "7x6" for four in a row, and otherwise "7x6 connect-5".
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
  /// The other cells, empty or not, that would give `stones` a line.
  [[nodiscard]] Bits completing_cells(Bits stones) const;

  bool operator==(const Board&) const = default;

 private:
  int width_ = 7;
  int height_ = 6;
  int line_length_ = kUsualLineLength;
};

}  // namespace fourfold::core
