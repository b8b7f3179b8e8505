#pragma once

#include <string>
#include <string_view>

namespace fourfold::core {

/// A CSV cell that stays text: a spreadsheet runs no formula in it, and a terminal no escape
/// sequence. A plain number is left as it is.
std::string csv_cell(std::string_view text);

/// A JSON string in ASCII, quotes included. Invalid UTF-8 is replaced.
std::string json_string(std::string_view text);

}  // namespace fourfold::core
