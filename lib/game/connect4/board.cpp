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

Board::Board(int width, int height, int line_length)
    : width_(width), height_(height), line_length_(line_length) {
  if (!is_supported(width, height)) {
    throw InputError(fmt::format(
        "a {}x{} board is not supported: the smallest is 4x4, and width x (height + 1) must be at "
        "most {}",
        width, height, kMaxBits));
  }
  if (!is_supported(width, height, line_length)) {
    throw InputError(fmt::format("{} in a row is not supported: a line has from {} to {} stones",
                                 line_length, kMinLineLength, kMaxLineLength));
  }
}

Board Board::parse(std::string_view text) {
  for (const std::string_view cross : {"x", "X", "×"}) {
    const std::size_t place = text.find(cross);
    if (place == std::string_view::npos) continue;
    const auto width = parse_number<int>(trim(text.substr(0, place)));
    const auto height = parse_number<int>(trim(text.substr(place + cross.size())));
    if (width && height) return {*width, *height};
  }
  throw InputError(fmt::format("{} is not a board size such as 7x6", quote(text)));
}

std::string Board::size_name() const { return fmt::format("{}x{}", width_, height_); }

std::string Board::line_name() const {
  constexpr std::array kNumbers{"three", "four", "five", "six"};
  return fmt::format("{} in a row", kNumbers[line_length_ - kMinLineLength]);
}

std::string Board::name() const {
  return has_usual_lines() ? size_name() : fmt::format("{} connect-{}", size_name(), line_length_);
}

Bits Board::bottom_row() const {
  return kBottomRowsByStride[stride()] & (~Bits{0} >> (kMaxBits - bits()));
}

bool Board::has_line(Bits stones) const {
  if (!has_usual_lines()) return has_line_in(stones, stride(), line_length_);
  return bits() <= 64 ? has_line_in<std::uint64_t>(stones, stride(), kUsualLineLength)
                      : has_line_in(stones, stride(), kUsualLineLength);
}

Bits Board::completing_cells(Bits stones) const {
  return all_cells() & ~stones &
         (bits() <= 64 ? completing_cells_in<std::uint64_t>(stones, stride(), line_length_)
                       : completing_cells_in(stones, stride(), line_length_));
}

}  // namespace fourfold::core
