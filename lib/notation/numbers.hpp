#pragma once

// Positions as numbers, whose bits are those of connect4/board_size.hpp.

#include <string_view>

#include "connect4/position.hpp"

namespace fourfold::core {

// The numbers are decimal, or hexadecimal after `0x`. These throw InputError.

/// The mover's stones, and all stones.
Position parse_bitboards(std::string_view mover, std::string_view all, BoardSize board);
/// Their sum is Pons's key. Ours, and Steininger's, has the bottom row added.
Position parse_key(std::string_view key, bool has_bottom_row, BoardSize board);

}  // namespace fourfold::core
