#include "connect4/huffman.hpp"

#include <algorithm>
#include <array>

#include "base/bytes.hpp"

namespace fourfold::core {
namespace {

/// The code of a column, given as the second player's stones under one marker bit.
constexpr std::uint64_t encode_column(std::uint64_t column) {
  std::uint64_t code = 0;
  for (; column > 1; column >>= 1) code = code << 2 | 2 | (column & 1);
  return code << 1;
}

constexpr auto kShortColumnCodes = [] {
  std::array<std::uint16_t, 256> codes{};
  for (std::size_t column = 0; column < codes.size(); ++column) {
    codes[column] = static_cast<std::uint16_t>(encode_column(column));
  }
  return codes;
}();

void append(std::uint64_t& key, std::uint64_t code, int length) { key = key << length | code; }
void append(HuffmanKey& key, std::uint64_t code, int length) { key.append(code, length); }

template <class Key, class Word>
std::array<Key, 2> encode_both_ways(BoardSize board, Word columns) {
  std::array<Key, 2> keys{};
  for (int left = 0; left < board.width(); ++left) {
    for (const int way : {0, 1}) {
      const auto column = board.column_of(columns, way == 0 ? left : board.width() - 1 - left);
      append(keys[way],
             column < kShortColumnCodes.size() ? kShortColumnCodes[column] : encode_column(column),
             2 * static_cast<int>(std::bit_width(column)) - 1);
    }
  }
  return keys;
}

}  // namespace

std::array<HuffmanKey, 2> huffman_keys_both_ways(const Position& position) {
  const BoardSize board = position.board();
  const Bits columns = position.key() ^ (position.first_player_moves() ? position.occupied() : 0);
  if (board.bits() > 64 || HuffmanKey::length(board, position.stones()) > 64) {
    return encode_both_ways<HuffmanKey>(board, columns);
  }
  const auto keys = encode_both_ways<std::uint64_t>(board, static_cast<std::uint64_t>(columns));
  return {{{0, keys[0]}, {0, keys[1]}}};
}

HuffmanKey huffman_key(const Position& position) { return huffman_keys_both_ways(position)[0]; }

HuffmanKey folded_huffman_key(const Position& position) {
  const auto keys = huffman_keys_both_ways(position);
  return std::min(keys[0], keys[1]);
}

Position from_huffman_key(BoardSize board, int stones, const HuffmanKey& key) {
  Bits occupied = 0;
  Bits second = 0;
  int unread = stones <= board.cells() ? HuffmanKey::length(board, stones) : 0;
  for (int column = 0; column < board.width() && unread > 0; ++column, --unread) {
    Bits cell = board.cell(column, 0);
    for (int row = 0; row < board.height() && unread > 1 && key.bit(unread - 1); ++row) {
      occupied |= cell;
      if (key.bit(unread - 2)) second |= cell;
      cell <<= 1;
      unread -= 2;
    }
  }
  const Position position(board, stones % 2 == 0 ? occupied ^ second : second, occupied);
  if (position.stones() != stones || count_bits(second) != stones / 2 ||
      huffman_key(position) != key) {
    throw FormatError("a key in it is not that of a position");
  }
  return position;
}

}  // namespace fourfold::core
