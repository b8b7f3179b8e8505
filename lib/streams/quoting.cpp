#include "streams/quoting.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace fourfold::core {

std::string csv_cell(std::string_view text) {
  std::string cell = printable(text, "\n\t");
  const std::size_t first = cell.find_first_not_of(" \n\t");
  const bool is_number =
      cell.find_first_not_of("+-0123456789.eE") == std::string::npos && parse_number<double>(cell);
  if (first != std::string::npos &&
      std::string_view("=+-@").find(cell[first]) != std::string::npos && !is_number) {
    cell.insert(0, "'");
  }
  if (cell.find_first_of(",;\"\n\t") == std::string::npos) return cell;
  std::string quoted = "\"";
  for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

}  // namespace fourfold::core
