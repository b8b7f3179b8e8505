#pragma once

// Where a file's positions are is found by trial: the first rows are cut in each way that the file
// leaves possible, and each column is tried on them. What throws here throws InputError or Pending.

#include "files/records/row_parts.hpp"

namespace fourfold::core {

using RowSample = std::vector<CellRow>;

/// In Kaggle's replays the first agent has the board.
inline const std::vector<std::string> kStepsOfReplay{"steps", "*", "0", "observation"};

/// How a layout does on a sample, if its cells and columns are counted in whatever way suits.
struct Trial {
  Layout layout;
  std::size_t rows = 0;
  std::size_t fits = 0;
  std::size_t boards = 0;
  std::vector<int> stones;  ///< In each row; -1 where it holds no position.
  std::size_t longest = 0;  ///< The most values or characters that a position takes.

  Trial(Layout tried, const RowSample& sample, Board board);
  /// Of one value, or one line.
  Trial(const Cell& value, bool is_line, const ReadOptions& options);
  [[nodiscard]] bool fits_all() const { return rows > 0 && fits == rows; }
  [[nodiscard]] bool fits_most() const { return 2 * fits > rows; }
};

/// -1 if the text is no position.
int stones_in_text(std::string_view text, Notation notation, Dialect dialect);
/// The ways in which values of those symbols may be a board, the usual one first.
std::vector<CellLayout> cell_layouts(const std::vector<std::string>& symbols, int planes,
                                     const ReadOptions& options);

/// The ways in which the file may be cut, the likeliest first. It looks no further than the first
/// row that may hold a position, whose number it puts in `first_row`.
std::vector<Framing> list_framings(Input& input, const ReadOptions& options,
                                   std::size_t& first_row);

/// The trial of the column with the positions. Throws if there is no telling.
Trial choose_column(const Framing& framing, const RowSample& sample, const ReadOptions& options);
/// Completes the layout's columns for the score and the side to move.
void choose_other_columns(const RowSample& sample, const ReadOptions& options, Layout& layout);
/// Such as `'moves'`, or `'a1' to 'g6'`.
std::string describe_column(const Layout& layout);

/// Throws if an unusual layout fits the rows better. Such a one is offered, and never chosen.
void refuse_unusual(Input& input, const Trial& usual, const RowSample& sample,
                    const ReadOptions& options);

}  // namespace fourfold::core
