#include "amazons/notation/grid.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace fourfold::amazons {
namespace {

constexpr std::string_view kSpacing = " \t|,;";

std::string without_spacing(std::string_view line) {
  std::string text;
  for (const std::string_view piece : split(line, kSpacing)) text += to_lower(piece);
  return text;
}

/// With the colours of a terminal that has 256.
std::string coloured_cell(char symbol, Square square, bool is_highlighted) {
  const bool is_light = (row_of(square) + column_of(square)) % 2 == 0;
  return fmt::format("\x1b[1;38;5;{};48;5;{}m {} \x1b[0m",
                     symbol == 'W'   ? 231
                     : symbol == 'B' ? 16
                                     : 88,
                     is_highlighted ? 71
                     : is_light     ? 137
                                    : 101,
                     symbol == '.' ? ' ' : symbol);
}

}  // namespace

std::optional<GridRow> parse_grid_row(std::string_view line) {
  const std::string text = without_spacing(line);
  const std::size_t first = text.find_first_not_of("0123456789");
  if (first == std::string::npos) return std::nullopt;
  GridRow row{.rank = parse_number<int>(std::string_view(text).substr(0, first))};
  for (const char cell : text.substr(first, text.find_last_not_of("0123456789") + 1 - first)) {
    if (std::string_view(".wbx*").find(cell) == std::string_view::npos) return std::nullopt;
    row.cells += cell == 'w' ? 'W' : cell == 'b' ? 'B' : cell == '*' ? 'x' : cell;
  }
  return row.cells.size() > 1 ? std::optional(row) : std::nullopt;
}

bool is_grid_border(std::string_view line) {
  const std::string text = without_spacing(line);
  return text.size() >= kSmallestSize && (std::string_view("abcdefghij").starts_with(text) ||
                                          text.find_first_not_of("+-") == std::string::npos);
}

std::optional<Colour> parse_turn(std::string_view line) {
  const std::string text = without_spacing(line);
  for (const Colour colour : {kWhite, kBlack}) {
    if (text == to_lower(name_of(colour)) + "tomove") return colour;
  }
  return std::nullopt;
}

State state_of_grid(const std::vector<GridRow>& rows, std::optional<Colour> mover, Colour first) {
  const auto size = static_cast<int>(rows.size());
  std::array<Squares, 3> squares{};  // White's, Black's and the arrows.
  for (int row = 0; row < size; ++row) {
    if (std::ssize(rows[row].cells) != size) {
      throw InputError(fmt::format("the grid has {} rows, but row {} has {} squares", size, row + 1,
                                   rows[row].cells.size()));
    }
    if (rows[row].rank.value_or(size - row) != size - row)
      throw InputError("the grid's ranks must count down to 1 at the bottom");
    for (int column = 0; column < checked_size(size); ++column) {
      const std::size_t kind = std::string_view("WBx").find(rows[row].cells[column]);
      if (kind < squares.size()) squares[kind] |= only(square_at(row, column));
    }
  }
  return {size, squares[0], squares[1], squares[2], mover.value_or(mover_given(squares[2], first))};
}

char symbol_at(const State& state, Square square) {
  if (has(state.empty(), square)) return '.';
  return has(state.queens(kWhite), square) ? 'W' : has(state.queens(kBlack), square) ? 'B' : 'x';
}

std::string draw_board(const State& state, bool colour, Squares highlighted) {
  std::string text;
  for (int row = 0; row < state.size(); ++row) {
    text += fmt::format("{:2}{}", state.size() - row, colour ? " " : "");
    for (int column = 0; column < state.size(); ++column) {
      const Square square = square_at(row, column);
      const char symbol = symbol_at(state, square);
      text += colour ? coloured_cell(symbol, square, has(highlighted, square))
                     : fmt::format(" {}", symbol);
    }
    text += '\n';
  }
  text += "  ";
  for (int column = 0; column < state.size(); ++column)
    text += fmt::format("{:>{}c}", 'a' + column, colour ? 3 : 2);
  return text + fmt::format("\n{} to move\n", name_of(state.mover()));
}

}  // namespace fourfold::amazons
