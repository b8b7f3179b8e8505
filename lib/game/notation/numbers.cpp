#include "game/notation/boards.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

Bits parse_bits(std::string_view text, Board board) {
  const unsigned base = text.starts_with("0x") ? 16 : 10;
  const std::string digits = to_lower(text.substr(base == 16 ? 2 : 0));
  const Bits most = board.all_cells() << 1 | board.bottom_row();
  Bits bits = 0;
  for (const char c : digits.empty() ? " " : digits) {
    const std::size_t digit = std::string_view("0123456789abcdef", base).find(c);
    if (digit == kNoPlace) throw InputError(quote(text) + " is not a whole number");
    if (bits > (most - digit) / base)
      throw InputError(fmt::format("{} has more bits than {}", quote(text), board.size_name()),
                       kOtherBoardSize);
    bits = bits * base + digit;
  }
  return bits;
}

Position position_of_bits(Bits mover, Bits all, Board board) {
  if ((mover & ~all) != 0 || (all & ~board.all_cells()) != 0)
    throw InputError("the bits are not the stones of a board of " + board.size_name(),
                     kOtherBoardSize);
  const Position position = Position::from_stones(board, mover, all ^ mover);
  if (position.mover() != mover) throw InputError("the side to move has more stones");
  return position;
}

}  // namespace

Position parse_bitboards(std::string_view mover, std::string_view all, Board board) {
  return position_of_bits(parse_bits(mover, board), parse_bits(all, board), board);
}

Position parse_key(std::string_view key, bool has_bottom_row, Board board) {
  const Bits bits = parse_bits(key, board) + (has_bottom_row ? 0 : board.bottom_row());
  for (int column = 0; column < board.width(); ++column) {
    if (board.column_of(bits, column) == 0)
      throw InputError(quote(key) + " is no key of " + board.size_name(), kOtherBoardSize);
  }
  const Position stones = Position::from_key(board, bits);
  return position_of_bits(stones.mover(), stones.occupied(), board);
}

}  // namespace fourfold::core
