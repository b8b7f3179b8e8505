#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "connect4/position.hpp"

namespace fourfold {

// Boards without a move order. A *flat string* lists the cells row by row from the top left.

/// '.', 'x' or 'o' for any spelling of a cell; 0 for anything else.
char cell_symbol(char spelling);

/// Whether the text is meant as a flat string, even a faulty one, rather than as moves.
bool looks_flat(std::string_view text, Board board);

/// The flat string for a list such as `0,0,1,2` or `[[0,1],[2,0]]`, if it has one entry for each
/// cell.
std::optional<std::string> flatten_list(std::string_view text, Board board);

/// The cells of one row of a drawn grid, if that is what the line is.
std::optional<std::string> grid_row(std::string_view line, Board board);

struct FlatReading {
  bool bottom_row_first = false;
  int side_to_move = 0;  ///< 1 for x and 2 for o, where the input says.
};

/// Throws an InputError that says why the board is impossible.
Position parse_flat(std::string_view text, Board board, FlatReading reading = {});

/// With x for the first player.
std::string format_flat(const Position& position);

}  // namespace fourfold
