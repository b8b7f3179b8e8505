#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "connect4/position.hpp"
#include "notation/cell_layout.hpp"

namespace fourfold::core {

// Boards without a move order. A *flat string* lists the cells row by row from the top left.

constexpr Cause kOtherBoardSize{"other board size"};
constexpr Cause kOtherSymbols{"other symbols"};
constexpr Cause kPlayedPastEnd{"played past end"};
constexpr Cause kBottomRowFirst{"bottom row first"};

/// The values in a text such as `..x/.o.` or `[[0, 1.0], [2, 0]]`, each in its plain spelling.
struct CellValues {
  std::vector<std::string> values;
  /// How many values each level of brackets holds, or each part between slashes.
  std::vector<int> group_sizes;

  /// Each value once, the commonest first.
  [[nodiscard]] std::vector<std::string> symbols() const;
};

/// The values are the text's words if there are at least `count` of those, and else its characters.
CellValues split_values(std::string_view text, int count);

/// In lower case, with `1` for `1.00` or `True`, and `.` for a blank or `None`.
std::string plain_value(std::string_view word);

/// The values, if their number and variety are those of a board in some layout. No list of moves
/// passes, since no game fills a board from three columns.
std::optional<CellValues> board_values(std::string_view text, BoardSize board);

struct Stones {
  Bits first = 0;
  Bits second = 0;
};

/// Throws an InputError if the values are not the layout's, or if they are upside down.
Stones place_stones(const CellValues& cells, BoardSize board, const CellLayout& layout);

/// With equal counts the first stones move. Throws an InputError that says why it is impossible.
Position position_of(Stones stones, BoardSize board);
Position parse_flat(std::string_view text, BoardSize board);

/// With x for the first player.
std::string format_flat(const Position& position);

}  // namespace fourfold::core
