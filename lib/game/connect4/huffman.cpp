#include "game/connect4/huffman.hpp"

#include <algorithm>

#include "plumbing/base/bytes.hpp"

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

std::uint64_t code_of(std::uint64_t column) {
  return column < kShortColumnCodes.size() ? kShortColumnCodes[column] : encode_column(column);
}

int code_length(std::uint64_t column) { return 2 * static_cast<int>(std::bit_width(column)) - 1; }

/// The second player's stones, and a marker on top of each column.
Bits marked_columns(const Position& position) {
  return position.key() ^ (position.first_player_moves() ? position.occupied() : 0);
}

/// Then all can be done in machine words.
bool is_short(Board board, int stones) {
  return board.bits() <= 64 && HuffmanKey::length(board, stones) <= 64;
}

std::array<std::uint64_t, 2> short_keys_both_ways(const Position& position) {
  const Board board = position.board();
  auto columns = static_cast<std::uint64_t>(marked_columns(position));
  std::uint64_t key = 0;
  std::uint64_t image = 0;
  for (int left = board.width(), bits = 0; left > 0; --left, columns >>= board.stride()) {
    const std::uint64_t column = board.column_of(columns, 0);
    key = key << code_length(column) | code_of(column);
    image |= code_of(column) << bits;
    bits += code_length(column);
  }
  return {key, image};
}

[[noreturn]] void refuse_key() { throw FormatError("a key in it is not that of a position"); }

/// `take(bits)` gives the next 64 bits of the key, once so many have been used.
template <class Word, class Take>
Position decode(Board board, int stones, const Take& take) {
  constexpr std::uint64_t kStoneBits = 0xaaaa'aaaa'aaaa'aaaa;
  Word occupied = 0;
  Word second = 0;
  int used = 0;
  int seconds = 0;
  bool fits = true;
  for (int column = 0; column < board.width() && fits; ++column) {
    std::uint64_t code = take(used);
    const int height = std::countl_zero(~code & kStoneBits) / 2;
    used += 2 * height + 1;
    fits = height <= board.height() &&
           used <= HuffmanKey::length(board, stones) - (board.width() - 1 - column);
    for (int row = 0; row < height && fits; ++row, code <<= 2) {
      const std::uint64_t is_second = code >> 62 & 1;
      second |= Word{is_second} << (column * board.stride() + row);
      seconds += static_cast<int>(is_second);
    }
    occupied |= Word{(std::uint64_t{1} << height) - 1} << (column * board.stride());
  }
  if (!fits || used != HuffmanKey::length(board, stones) || seconds != stones / 2) refuse_key();
  return {board, stones % 2 == 0 ? occupied ^ second : second, occupied};
}

}  // namespace

std::array<HuffmanKey, 2> huffman_keys_both_ways(const Position& position) {
  const Board board = position.board();
  if (is_short(board, position.stones())) {
    const auto [key, image] = short_keys_both_ways(position);
    return {{{0, key}, {0, image}}};
  }
  const Bits columns = marked_columns(position);
  std::array<HuffmanKey, 2> keys{};
  for (int left = 0; left < board.width(); ++left) {
    for (const int way : {0, 1}) {
      const auto column = board.column_of(columns, way == 0 ? left : board.width() - 1 - left);
      keys[way].append(code_of(column), code_length(column));
    }
  }
  return keys;
}

HuffmanKey huffman_key(const Position& position) { return huffman_keys_both_ways(position)[0]; }

HuffmanKey folded_huffman_key(const Position& position) {
  if (is_short(position.board(), position.stones()))
    return {0, std::ranges::min(short_keys_both_ways(position))};
  return std::ranges::min(huffman_keys_both_ways(position));
}

Position from_huffman_key(Board board, int stones, const HuffmanKey& key) {
  const int length = HuffmanKey::length(board, stones);
  if (stones > board.cells() ||
      (length < 128 ? key.high | key.low >> length : key.high >> (length - 128)) != 0)
    refuse_key();
  if (is_short(board, stones)) {
    const std::uint64_t at_top = static_cast<std::uint64_t>(key.low) << (64 - length);
    return decode<std::uint64_t>(board, stones, [&](int used) { return at_top << used; });
  }
  return decode<Bits>(board, stones, [&](int used) {
    const int below = length - used - 64;
    return static_cast<std::uint64_t>(below <= 0 ? key.low << -below
                                      : below >= 128
                                          ? key.high >> (below - 128)
                                          : key.low >> below | key.high << (128 - below));
  });
}

}  // namespace fourfold::core
