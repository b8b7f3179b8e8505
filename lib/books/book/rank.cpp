#include "books/book/rank.hpp"

#include <array>

#include "plumbing/base/bytes.hpp"

namespace fourfold::core {
namespace {

constexpr auto kBinomials = [] {
  std::array<std::array<std::uint64_t, kDeepestRankedPly / 2 + 1>, kDeepestRankedPly + 1> table{};
  for (std::size_t n = 0; n < table.size(); ++n) {
    table[n][0] = 1;
    for (std::size_t k = 1; n > 0 && k < table[n].size(); ++k)
      table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
  }
  return table;
}();

std::uint64_t colourings(int stones) { return kBinomials[stones][stones / 2]; }

}  // namespace

/// The heights are the high digits, and the choice of the mover's stones is the lowest. The fuller
/// side faces right, so neighbouring ranks differ in the few stones on the left, and score alike.
Rank rank_of(const Position& position) {
  const Board board = position.board();
  const Position image = position.mirrored();
  const bool is_of_image =
      std::pair(image.occupied(), image.mover()) > std::pair(position.occupied(), position.mover());
  const Position& facing = is_of_image ? image : position;
  std::uint64_t heights = 0;
  std::uint64_t colouring = 0;
  for (int column = 0, stones = 0, own = 0; column < board.width(); ++column) {
    const int height = std::countr_one(board.column_of(facing.occupied(), column));
    for (auto left = board.column_of(facing.mover(), column); left != 0; left &= left - 1)
      colouring += kBinomials[stones + std::countr_zero(left)][++own];
    heights = heights * board.stride() + height;
    stones += height;
  }
  return {Bits{heights} * colourings(position.stones()) + colouring, is_of_image};
}

Bits rank_limit(Board board, int stones) {
  Bits limit = colourings(stones);
  for (int column = 0; column < board.width(); ++column) limit *= board.stride();
  return limit;
}

Position position_of_rank(Board board, int stones, Bits number) {
  auto heights = static_cast<std::uint64_t>(number / colourings(stones));
  auto colouring = static_cast<std::uint64_t>(number % colourings(stones));
  Bits mover = 0;
  Bits occupied = 0;
  int left = stones;
  for (int column = board.width() - 1, own = stones / 2; column >= 0; --column) {
    for (int row = static_cast<int>(heights % board.stride()); row-- > 0 && left > 0;) {
      occupied |= board.cell(column, row);
      if (kBinomials[--left][own] > colouring || own == 0) continue;
      colouring -= kBinomials[left][own--];
      mover |= board.cell(column, row);
    }
    heights /= board.stride();
  }
  const Position position(board, mover, occupied);
  if (left > 0 || (occupied & (occupied + board.bottom_row())) != 0 ||
      rank_of(position).number != number || position.is_over() || board.has_line(mover))
    throw FormatError("a position in it is impossible");
  return position;
}

}  // namespace fourfold::core
