#include "files/formats/csv.hpp"

#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

/// Takes the quoted text that the row starts with, in which two marks stand for one.
std::optional<std::string> take_quoted(std::string_view& row) {
  const char mark = row[0];
  std::string text;
  for (std::size_t end = 0; (end = row.find(mark, 1)) != std::string_view::npos; text += mark) {
    text += row.substr(1, end - 1);
    row.remove_prefix(end + 1);
    if (!row.starts_with(mark)) return text;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::vector<std::string>> split_cells(std::string_view row, char delimiter,
                                                    char quote_mark) {
  if (delimiter == ' ') {
    const auto words = split(row, " \t");
    return std::vector<std::string>(words.begin(), words.end());
  }
  const bool is_one_line = row.find('\n') == std::string_view::npos;
  std::vector<std::string> cells;
  cells.reserve(std::ranges::count(row, delimiter) + 1);
  while (true) {
    while (row.starts_with(' ')) row.remove_prefix(1);
    const char* const start = row.data();
    const auto quoted = row.starts_with(quote_mark) ? take_quoted(row) : std::nullopt;
    if (!quoted && row.starts_with(quote_mark)) return std::nullopt;
    const std::size_t end = std::min(row.find(delimiter), row.size());
    // Quotes that more text follows, as in `"Big" game`, are part of the cell.
    const bool is_quoted = quoted && trim(row.substr(0, end)).empty();
    if (quoted && !is_quoted && !is_one_line) return std::nullopt;
    cells.emplace_back(trim(is_quoted ? *quoted : std::string_view(start, row.data() + end)));
    if (end == row.size()) return cells;
    row.remove_prefix(end + 1);
  }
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

}  // namespace fourfold::core
