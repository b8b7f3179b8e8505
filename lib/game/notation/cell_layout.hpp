#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/connect4/board.hpp"

namespace fourfold::core {

/// Line by line, and always from the left.
enum class CellOrder { kRowsDown, kRowsUp, kColumnsUp, kColumnsDown };

/// How a board is spread over a list of values. It says where each cell is and what stands for it,
/// which serves to write a board as well as to read one.
struct CellLayout {
  CellOrder order = CellOrder::kRowsDown;
  /// For an empty cell, and for the stones of the side that moves when the counts are equal and of
  /// the other side. Each is a list of spellings in lower case, with spaces between. With planes, a
  /// cell's symbol is the number of the plane in which it is 1, or else 0.
  std::array<std::string, 3> symbols{". 0 _ - b e ⚪ ⚫ ⬜ ⬛", "x 1 r red 🔴", "o 2 -1 y yellow 🟡"};
  int planes = 1;
  bool planes_last = false;     ///< The values of one cell stand together.
  bool first_is_mover = false;  ///< The first symbol is the side to move, whatever the counts.

  [[nodiscard]] bool is_by_columns() const { return order >= CellOrder::kColumnsUp; }
  /// The cells that stand together: a row or a column.
  [[nodiscard]] int line_length(Board board) const {
    return is_by_columns() ? board.height() : board.width();
  }
  [[nodiscard]] int index_of(Board board, int column, int row, int plane) const;
  /// The symbol's place in `symbols`, or -1.
  [[nodiscard]] int meaning_of(std::string_view symbol) const;
  /// The first spelling of a symbol.
  [[nodiscard]] std::string symbol(int meaning) const {
    return symbols[meaning].substr(0, symbols[meaning].find(' '));
  }

  bool operator==(const CellLayout&) const = default;
};

struct NamedLayout {
  std::string_view name;
  CellLayout layout;
  bool is_flat = false;  ///< Its library keeps a board's values in one list.

  /// The axes of the array, outermost first.
  [[nodiscard]] std::vector<int> shape(Board board) const;
};

/// The arrays of well-known libraries and data sets.
std::span<const NamedLayout> named_layouts();
/// Case and punctuation do not matter. Throws InputError.
const NamedLayout& layout_named(std::string_view name);
/// With commas between them.
std::string names_of_layouts();

}  // namespace fourfold::core
