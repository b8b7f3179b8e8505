#include "game/connect4/board.hpp"

#include <array>

#include "game/connect4/lines.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

constexpr auto kBottomRowsByStride = [] {
  std::array<Bits, Board::kMaxBits / Board::kMinSide + 1> rows{};
  for (std::size_t stride = 1; stride < rows.size(); ++stride) {
    for (std::size_t bit = 0; bit < Board::kMaxBits; bit += stride) rows[stride] |= Bits{1} << bit;
  }
  return rows;
}();

}  // namespace

Board::Board(int width, int height) : width_(width), height_(height) {
  if (!is_supported(width, height)) {
    throw InputError(fmt::format(
        "a {}x{} board is not supported: the smallest is 4x4, and width x (height + 1) must be at "
        "most {}",
        width, height, kMaxBits));
  }
}

Board Board::parse(std::string_view text) {
  if (const auto cross = text.find_first_of("xX"); cross != std::string_view::npos) {
    const auto width = parse_number<int>(text.substr(0, cross));
    const auto height = parse_number<int>(text.substr(cross + 1));
    if (width && height) return {*width, *height};
  }
  throw InputError(fmt::format("{} is not a board size such as 7x6", quote(text)));
}

std::string Board::name() const { return fmt::format("{}x{}", width_, height_); }

Bits Board::bottom_row() const {
  return kBottomRowsByStride[stride()] & (~Bits{0} >> (kMaxBits - bits()));
}

bool Board::has_line(Bits stones) const {
  return bits() <= 64 ? has_line_in(static_cast<std::uint64_t>(stones), stride())
                      : has_line_in(stones, stride());
}

Bits Board::completing_cells(Bits stones) const {
  return all_cells() &
         (bits() <= 64 ? completing_cells_in(static_cast<std::uint64_t>(stones), stride())
                       : completing_cells_in(stones, stride()));
}

}  // namespace fourfold::core
