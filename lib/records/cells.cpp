#include "records/cells.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace fourfold {

std::optional<std::vector<std::string>> split_cells(std::string_view row, char delimiter) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (std::size_t at = 0; at < row.size(); ++at) {
    if (row[at] == '"' && quoted && row.substr(at + 1).starts_with('"')) {
      cells.back() += row[at++];
    } else if (row[at] == '"' && (quoted || trim(cells.back()).empty())) {
      quoted = !quoted;
    } else if (row[at] == delimiter && !quoted) {
      cells.emplace_back();
    } else {
      cells.back() += row[at];
    }
  }
  if (quoted) return std::nullopt;
  for (std::string& cell : cells) cell = std::string(trim(cell));
  return cells;
}

char likeliest_delimiter(std::string_view row) {
  const auto cells = [&](char delimiter) {
    return split_cells(row, delimiter).value_or(std::vector<std::string>()).size();
  };
  return std::max({'\t', ';', ',', '|'}, [&](char a, char b) { return cells(a) < cells(b); });
}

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

}  // namespace fourfold
