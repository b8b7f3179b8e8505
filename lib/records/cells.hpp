#pragma once

// The cells of CSV and the strings of JSON, read and written.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fourfold::core {

using Cells = std::vector<std::string>;

/// The trimmed cells of a row, which may be quoted; nothing if a quote is still open at its end, or
/// if a row of several lines has a stray one. A space as the delimiter stands for any blanks.
std::optional<Cells> split_cells(std::string_view row, char delimiter, char quote_mark = '"');

}  // namespace fourfold::core
