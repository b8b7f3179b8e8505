#include "notation/boards.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace fourfold {
namespace {

struct Stones {
  Bits crosses = 0;
  Bits noughts = 0;

  [[nodiscard]] bool floats(Board board) const {
    return ((crosses | noughts) & ~((crosses | noughts) << 1 | board.bottom_row())) != 0;
  }
};

Stones place_stones(std::string_view text, Board board, bool bottom_row_first) {
  Stones stones;
  for (int index = 0; index < board.cells(); ++index) {
    const int line = index / board.width();
    const Bits cell =
        board.cell(index % board.width(), bottom_row_first ? line : board.height() - 1 - line);
    switch (cell_symbol(text[index])) {
      case 'x': stones.crosses |= cell; break;
      case 'o': stones.noughts |= cell; break;
      case '.': break;
      default:
        throw InputError(
            fmt::format("cell {} of the board is {}", index + 1, quote(text.substr(index, 1))));
    }
  }
  return stones;
}

/// The cells between bars, of which blank ones are empty.
std::optional<std::string> boxed_row(std::string_view line) {
  std::string cells;
  for (line.remove_prefix(1); !line.empty();) {
    const std::size_t bar = line.find('|');
    const std::string_view cell = trim(line.substr(0, bar));
    if (bar == std::string_view::npos || cell.size() > 1) return std::nullopt;
    cells += cell.empty() ? '.' : cell[0];
    line.remove_prefix(bar + 1);
  }
  return cells;
}

}  // namespace

char cell_symbol(char spelling) {
  switch (to_lower(spelling)) {
    case '.':
    case '0':
    case '_':
    case '-': return '.';
    case 'x':
    case '1': return 'x';
    case 'o':
    case '2': return 'o';
    default: return 0;
  }
}

bool looks_flat(std::string_view text, Board board) {
  // No game fills a board from three columns, so `012` of that length is never a list of moves.
  if (!std::all_of(text.begin(), text.end(), cell_symbol)) {
    return std::count(text.begin(), text.end(), '.') > 2 &&
           text.find(' ') == std::string_view::npos;
  }
  return std::ssize(text) == board.cells() || std::ssize(text) > 3 * std::int64_t{board.height()} ||
         (text.find_first_of("._") != std::string_view::npos && !is_digit(text[0]));
}

std::optional<std::string> flatten_list(std::string_view text, Board board) {
  if (std::ssize(text) < 2 * std::int64_t{board.cells()} - 1) return std::nullopt;
  std::string flat;
  for (std::string_view cell : split(text, " \t\n,;[]()\"'")) {
    if (cell.size() > 2 && cell.ends_with(".0")) cell.remove_suffix(2);  // As NumPy writes them.
    flat += cell == "-1" ? 'o' : cell.size() == 1 ? cell_symbol(cell[0]) : '\0';
    if (flat.back() == 0) return std::nullopt;
  }
  return std::ssize(flat) == board.cells() ? std::optional(flat) : std::nullopt;
}

std::optional<std::string> grid_row(std::string_view line, Board board) {
  if (line.empty() || (line[0] != '|' && cell_symbol(line[0]) == 0)) return std::nullopt;
  std::optional<std::string> cells = line[0] == '|' ? boxed_row(line) : std::nullopt;
  if (!cells || std::ssize(*cells) != board.width()) {
    cells.emplace();
    for (const char c : line) {
      if (c == '|' || is_blank(c)) continue;
      if (cell_symbol(c) == 0 || std::ssize(*cells) == board.width()) return std::nullopt;
      *cells += c;
    }
  }
  const bool is_row =
      std::ssize(*cells) == board.width() && std::all_of(cells->begin(), cells->end(), cell_symbol);
  return is_row ? cells : std::nullopt;
}

Position parse_flat(std::string_view text, Board board, FlatReading reading) {
  if (std::ssize(text) != board.cells()) {
    throw InputError(fmt::format("the board has {} cells, and {} has {}; --board sets the size",
                                 text.size(), board.name(), board.cells()));
  }
  Stones stones = place_stones(text, board, reading.bottom_row_first);
  if (stones.floats(board) && !place_stones(text, board, !reading.bottom_row_first).floats(board)) {
    throw InputError(fmt::format(
        "a stone has nothing under it, but none would if the board were upside down; {}",
        reading.bottom_row_first ? "leave out --bottom-first" : "--bottom-first reads it so"));
  }
  if (reading.side_to_move == 2) std::swap(stones.crosses, stones.noughts);
  const Position position = Position::from_stones(board, stones.crosses, stones.noughts);
  if (reading.side_to_move != 0 && position.mover() != stones.crosses) {
    throw InputError(fmt::format("mark says that player {} moves, but that side has more stones",
                                 reading.side_to_move));
  }
  return position;
}

std::string format_flat(const Position& position) {
  const Board board = position.board();
  std::string text;
  for (int row = board.height() - 1; row >= 0; --row) {
    for (int column = 0; column < board.width(); ++column) {
      const Bits cell = board.cell(column, row) & position.occupied();
      text += cell == 0 ? '.' : (cell & position.first_player()) != 0 ? 'x' : 'o';
    }
  }
  return text;
}

}  // namespace fourfold
