#pragma once

// Where a file's positions are is found by trial: the first rows are cut in each way that the
// file leaves possible, and each column is tried on them.

#include <deque>

#include "records/read_options.hpp"
#include "records/row_parts.hpp"

namespace fourfold::core {

using RowSample = std::vector<CellRow>;

/// The first rows, up to any that cannot be read. Throws Pending.
RowSample read_sample(Input& input, const Framing& framing, std::size_t rows);

/// How a layout does on a sample, if its cells and columns are counted in whatever way suits.
struct Trial {
  Layout layout;
  std::size_t rows = 0;
  std::size_t fits = 0;
  std::size_t boards = 0;
  std::vector<int> stones;  ///< In each row; -1 where it holds no position.
  std::size_t longest = 0;  ///< The most values or characters that a position takes.

  Trial(Layout tried, const RowSample& sample, BoardSize board);
  [[nodiscard]] bool fits_all() const { return rows > 0 && fits == rows; }
  [[nodiscard]] bool fits_most() const { return 2 * fits > rows; }
};

/// Whether a line or a value is a position in some layout.
bool holds_position(const Cell& value, bool is_line, const ReadOptions& options);

/// The ways in which values of those symbols may be a board, the usual one first.
std::vector<CellLayout> cell_layouts(const std::vector<std::string>& symbols, int planes,
                                     const ReadOptions& options);

// In framings.cpp.

/// The ways in which the file may be cut, the likeliest first. It looks no further than the first
/// row, of which `rows_to_first` tells the number. Throws InputError or Pending.
std::vector<Framing> list_framings(Input& input, const ReadOptions& options,
                                   std::size_t& rows_to_first);
/// Such as "a table".
std::string describe_framing(const Framing& framing);

// In columns.cpp.

/// The trial of the column with the positions. Throws InputError if there is none, or no telling.
Trial choose_column(const Framing& framing, const RowSample& sample, const ReadOptions& options);
/// Completes the layout's columns for the score and the side to move. Throws InputError.
void choose_other_columns(const RowSample& sample, const ReadOptions& options, Layout& layout);
/// Such as `'moves'`, or `'a1' to 'g6'`.
std::string describe_column(const Layout& layout);

// In advice.cpp.

/// An unusual layout that fits the rows better, in words. Such a one is offered, and never chosen.
std::optional<std::string> advise(Input& input, const Trial& usual, const RowSample& sample,
                                  const ReadOptions& options);

}  // namespace fourfold::core
