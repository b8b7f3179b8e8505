#include "amazons/notation/grid.hpp"

#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core::amazons {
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
  const GridRow row{text.substr(first, text.find_last_not_of("0123456789") + 1 - first),
                    parse_number<int>(std::string_view(text).substr(0, first))};
  const bool is_row = row.cells.find_first_not_of(".wbox*#") == std::string::npos;
  return is_row && (row.cells.size() > 1 || row.rank) ? std::optional(row) : std::nullopt;
}

std::optional<LineGrid> parse_line_grid(std::string_view line) {
  const std::size_t end = line.find_first_of(" \t:");
  const std::string_view rows = line.substr(0, end);
  const auto texts = split(rows, "|/");
  if (to_lower(rows).find_first_not_of(".wbox*#|/") != std::string::npos) return std::nullopt;
  // Bars may also stand between the squares of one row, or around it.
  if (texts.empty() || (end == std::string_view::npos && (texts.size() < 2 || texts[0].size() < 2)))
    return std::nullopt;
  LineGrid grid;
  if (end != std::string_view::npos) {
    std::string turn = without_spacing(line.substr(end + 1));
    // What `solve` prints is valid input.
    for (const std::string_view outcome : {"win", "loss", "?"}) {
      if (turn.ends_with(outcome)) turn.resize(turn.size() - outcome.size());
    }
    grid.mover = parse_turn(turn.ends_with("tomove") ? turn : turn + "tomove");
    if (!grid.mover) return std::nullopt;
  }
  for (const std::string_view text : texts) grid.rows.push_back({to_lower(text)});
  return grid;
}

bool is_grid_border(std::string_view line) {
  const std::string text = without_spacing(line);
  return !text.empty() && (std::string_view("abcdefghij").starts_with(text) ||
                           text.find_first_not_of("+-") == std::string::npos);
}

std::optional<Colour> parse_turn(std::string_view line) {
  const std::string text = without_spacing(line);
  if (text != "whitetomove" && text != "blacktomove") return std::nullopt;
  return text[0] == 'w' ? kWhite : kBlack;
}

int count_of(const std::vector<GridRow>& rows, std::string_view symbols) {
  int found = 0;
  for (const GridRow& row : rows) {
    for (const char cell : row.cells) found += symbols.find(cell) != std::string_view::npos ? 1 : 0;
  }
  return found;
}

State state_of_grid(const std::vector<GridRow>& rows, std::optional<Colour> mover, Colour first) {
  const Size size =
      checked_size({static_cast<int>(rows[0].cells.size()), static_cast<int>(rows.size())}, 1);
  // Beside X, O and #, an x is Black's queen and not an arrow.
  const bool has_letters = count_of(rows, "wb") > 0;
  if (has_letters && count_of(rows, "o") > 0)
    throw InputError("the grid has both O and W or B for queens");
  const std::string_view symbols = has_letters ? "wb" : "ox";
  std::array<Squares, 3> squares{};  // White's, Black's and the arrows.
  for (int row = 0; row < size.height; ++row) {
    const std::string& cells = rows[row].cells;
    if (std::ssize(cells) != size.width) {
      throw InputError(fmt::format("the grid's first row has {} squares, but row {} has {}",
                                   size.width, row + 1, cells.size()));
    }
    if (const int rank = size.height - row; rows[row].rank.value_or(rank) != rank)
      throw InputError("the grid's ranks must count down to 1 at the bottom");
    for (int column = 0; column < size.width; ++column) {
      if (cells[column] != '.')
        squares[std::min<std::size_t>(symbols.find(cells[column]), 2)] |=
            only(square_at(row, column));
    }
  }
  return {size, squares[0], squares[1], squares[2], mover.value_or(mover_given(squares[2], first))};
}

char symbol_at(const State& state, Square square) {
  if (has(state.empty(), square)) return '.';
  return has(state.queens(kWhite), square) ? 'W' : has(state.queens(kBlack), square) ? 'B' : 'x';
}

std::string format_line_grid(const State& state) {
  std::string text;
  for (const Square square : each(state.size().squares())) {
    if (column_of(square) == 0 && square > 0) text += '/';
    text += symbol_at(state, square);
  }
  return text + ':' + to_lower(name_of(state.mover()));
}

std::string draw_board(const State& state, bool colour, Squares highlighted) {
  std::string text;
  for (int row = 0; row < state.size().height; ++row) {
    text += fmt::format("{:2}{}", state.size().height - row, colour ? " " : "");
    for (int column = 0; column < state.size().width; ++column) {
      const Square square = square_at(row, column);
      const char symbol = symbol_at(state, square);
      text += colour ? coloured_cell(symbol, square, has(highlighted, square))
                     : fmt::format(" {}", symbol);
    }
    text += '\n';
  }
  text += "  ";
  for (int column = 0; column < state.size().width; ++column)
    text += fmt::format("{:>{}c}", 'a' + column, colour ? 3 : 2);
  return text + fmt::format("\n{} to move\n", name_of(state.mover()));
}

}  // namespace fourfold::core::amazons
