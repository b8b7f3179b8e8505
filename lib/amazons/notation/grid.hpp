#pragma once

#include <optional>

#include "amazons/state/state.hpp"

namespace fourfold::core::amazons {

struct GridRow {
  std::string cells;  ///< Its symbols, in lower case.
  std::optional<int> rank;
};

/// A board on one line, such as `.B./x.W:black` or `.X.|#.O`.
struct LineGrid {
  std::vector<GridRow> rows;
  std::optional<Colour> mover;
};

std::optional<LineGrid> parse_line_grid(std::string_view line);
std::string format_line_grid(const State& state);

/// Nothing unless the line is a row of a drawn board.
std::optional<GridRow> parse_grid_row(std::string_view line);
/// Whether the line is the file letters, or a frame, above or below a drawn board.
bool is_grid_border(std::string_view line);
/// The colour in a line such as `Black to move`.
std::optional<Colour> parse_turn(std::string_view line);

/// The cells that have any of the symbols.
int count_of(const std::vector<GridRow>& rows, std::string_view symbols);

/// White is `W` or `O`, and Black `B` or else `X`; any other mark is an arrow.
/// Unless `mover` is given, the arrows are taken to be moves from a start by `first`. Throws
/// InputError.
State state_of_grid(const std::vector<GridRow>& rows, std::optional<Colour> mover, Colour first);

/// `.`, `W`, `B` or `x`.
char symbol_at(const State& state, Square square);

/// A grid with its ranks, files and turn. Without colour it is valid input.
std::string draw_board(const State& state, bool colour = false, Squares highlighted = 0);

}  // namespace fourfold::core::amazons
