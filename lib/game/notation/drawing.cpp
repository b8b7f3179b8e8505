#include "game/notation/drawing.hpp"

#include "game/notation/boards.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {

std::string draw_board(const Position& position, DrawingStyle style) {
  const int width = position.board().width();
  const int cell_width = std::max(style.cell_width, width > 9 ? 2 : 1);
  std::string text;
  int column = 0;
  for (const char cell : format_flat(position)) {
    text += (column == 0 ? "|" : "") + std::string(cell_width, ' ');
    if (cell == '.') {
      text += cell;
    } else if (style.colour) {
      text += fmt::format("\x1b[1;{}m{}\x1b[0m", cell == 'x' ? 31 : 33, player_name(cell == 'x'));
    } else {
      text += player_name(cell == 'x');
    }
    column = (column + 1) % width;
    if (column == 0) text += " |\n";
  }
  text += ' ';
  for (column = 0; column < width; ++column)
    text += fmt::format(" {:>{}}", column + (style.zero_based ? 0 : 1), cell_width);
  return text + '\n';
}

}  // namespace fourfold::core
