#pragma once

// The cells of CSV, read and written.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fourfold::core {

/// The trimmed cells of a row, which may be quoted; nothing if a quote is still open at its end, or
/// if a row of several lines has a stray one. A space as the delimiter stands for any blanks.
std::optional<std::vector<std::string>> split_cells(std::string_view row, char delimiter,
                                                    char quote_mark = '"');

/// A CSV cell that stays text: a spreadsheet runs no formula in it, and a terminal no escape
/// sequence. A plain number is left as it is.
std::string csv_cell(std::string_view text);

}  // namespace fourfold::core
