#pragma once

// Numbers the ways to stack so many stones, with few numbers to spare. A sparse set of positions
// then takes fewer bits than by their Huffman keys.

#include "game/connect4/position.hpp"

namespace fourfold::core {

/// With more stones a rank might not fit.
constexpr int kDeepestRankedPly = 60;

struct Rank {
  Bits number;
  bool is_of_image;  ///< A position and its mirror image share the rank of one of them.
};

Rank rank_of(const Position& position);
/// No rank of that ply reaches this.
Bits rank_limit(Board board, int stones);
/// Throws FormatError unless the number is the rank of an unfinished position.
Position position_of_rank(Board board, int stones, Bits number);

}  // namespace fourfold::core
