#include "records/cells.hpp"

#include <csv.h>

#include <algorithm>
#include <memory>

#include "base/text.hpp"

namespace fourfold::core {

std::optional<Cells> split_cells(std::string_view row, char delimiter, char quote_mark) {
  if (delimiter == ' ') {
    const auto words = split(row, " \t");
    return Cells(words.begin(), words.end());
  }
  const bool is_one_line = row.find('\n') == std::string_view::npos;
  csv_parser parser{};
  csv_init(&parser, is_one_line ? 0 : CSV_STRICT);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, delimiter);
  csv_set_quote(&parser, quote_mark);
  csv_set_blk_size(&parser, row.size() + 1);
  Cells cells;
  const auto add = [](void* text, std::size_t size, void* all) {
    static_cast<Cells*>(all)->emplace_back(trim({static_cast<const char*>(text), size}));
  };
  const bool is_sound =
      csv_parse(&parser, row.data(), row.size(), add, nullptr, &cells) == row.size();
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  if (is_sound && csv_fini(&parser, add, nullptr, &cells) == 0) return cells;
  // Quotes that pair up within a cell, as in `"Big" game`, are part of its text.
  const bool is_paired = std::count(row.begin(), row.end(), quote_mark) % 2 == 0;
  return is_one_line && is_paired && quote_mark != '\n' ? split_cells(row, delimiter, '\n')
                                                        : std::nullopt;
}

}  // namespace fourfold::core
