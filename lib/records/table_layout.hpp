#pragma once

#include <optional>
#include <string>
#include <vector>

#include "records/form_reader.hpp"

namespace fourfold {

using Cells = std::vector<std::string>;

struct TableLayout {
  char delimiter = ',';
  Cells names;
  std::optional<std::size_t> position;   ///< The column with the positions, or else:
  std::vector<std::size_t> board_cells;  ///< the columns of a1 to g6.
  bool is_arff = false;
};

/// Looks through the first lines for a table's layout, and takes those that come before its rows.
/// Throws InputError for a table with no position column.
std::optional<TableLayout> find_table_layout(LineSource& lines, const ReadOptions& options);

/// `a1` to `g6`: the UCI data set's cells, column by column from the bottom up.
std::string uci_cell_name(int index, Board board);
/// The flat string's symbol for one of its values; 0 if there is none.
char uci_symbol(std::string_view cell);

}  // namespace fourfold
