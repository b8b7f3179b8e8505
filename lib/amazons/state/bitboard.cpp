#include "amazons/state/bitboard.hpp"

namespace fourfold::amazons {
namespace {

constexpr int kLines = 4;
using Rays = std::array<std::array<Squares, kLines>, kSquares>;

/// Along each line through a square, the squares with higher numbers (`way` 1) or lower ones (-1).
constexpr Rays make_rays(int way) {
  constexpr std::array<std::array<int, 2>, kLines> kSteps{{{0, 1}, {1, -1}, {1, 0}, {1, 1}}};
  Rays rays{};
  for (int square = 0; square < kSquares; ++square) {
    for (int line = 0; line < kLines; ++line) {
      for (int distance = way;; distance += way) {
        const int row = row_of(square) + distance * kSteps[line][0];
        const int column = column_of(square) + distance * kSteps[line][1];
        if (row < 0 || row >= kLargestSize || column < 0 || column >= kLargestSize) break;
        rays[square][line] |= only(square_at(row, column));
      }
    }
  }
  return rays;
}

constexpr Rays kRising = make_rays(1);
constexpr Rays kFalling = make_rays(-1);

/// For the empty set 0, from which no ray falls.
int last_of(Squares squares) {
  const auto high = static_cast<std::uint64_t>(squares >> 64);
  return high != 0 ? 127 - std::countl_zero(high)
                   : 63 - std::countl_zero(static_cast<std::uint64_t>(squares) | 1);
}

}  // namespace

Squares queen_reach(Square from, Squares empty) {
  Squares reach = 0;
  for (int line = 0; line < kLines; ++line) {
    const Squares rising = kRising[from][line];
    const Squares falling = kFalling[from][line];
    reach |= rising & ((rising & ~empty) - 1);
    reach |= falling ^ kFalling[last_of(falling & ~empty)][line];
  }
  return reach & empty;
}

}  // namespace fourfold::amazons
