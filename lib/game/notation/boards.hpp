#pragma once

#include <algorithm>
#include <optional>

#include "game/connect4/position.hpp"
#include "game/notation/cell_layout.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/base/values.hpp"

namespace fourfold::core {

// Boards without a move order. A *flat string* lists the cells row by row from the top left.

constexpr Cause kOtherBoardSize{"other board size"};
constexpr Cause kOtherSymbols{"other symbols"};
constexpr Cause kBottomRowFirst{"bottom row first"};

/// Whether their number and variety are those of a board in some layout. No list of moves passes,
/// since no game fills a board from three columns.
bool is_board(const Values& values, Board board);

/// The cells that a layout finds in a board's values.
struct Stones {
  Bits first = 0;
  Bits second = 0;
  Bits strangers = 0;  ///< With none of its symbols.

  [[nodiscard]] int surplus() const { return count_bits(first) - count_bits(second); }
  /// The fewest cells that must change to make it a board on which the sides took turns.
  [[nodiscard]] int slips(Board board) const {
    return count_bits(strangers | floating(board)) + std::max(std::abs(surplus()) - 1, 0);
  }
  [[nodiscard]] Bits floating(Board board) const {
    return (first | second) & ~((first | second) << 1 | board.bottom_row());
  }
};

/// Nothing if the values have another number or shape than the layout.
std::optional<Stones> find_stones(const Values& values, Board board, const CellLayout& layout);
/// The same, but throws an InputError that says why they are not the layout's.
Stones place_stones(const Values& values, Board board, const CellLayout& layout);

/// Whether the sides can have dropped their stones in turn. A long search gives the benefit of the
/// doubt, so that false is a proof.
bool can_be_played(Bits mover, Bits waiter);

// Positions as numbers, in decimal or after `0x`. These throw InputError.

/// The mover's stones, and all stones.
Position parse_bitboards(std::string_view mover, std::string_view all, Board board);
/// Their sum is Pons's key. Ours, and Steininger's, has the bottom row added.
Position parse_key(std::string_view key, bool has_bottom_row, Board board);

/// With x for the first player.
std::string format_flat(const Position& position);

}  // namespace fourfold::core
