#include "records/table_layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "notation/boards.hpp"
#include "records/cells.hpp"

namespace fourfold {
namespace {

constexpr std::size_t kMostTitleLines = 30;

Cells cells_of(std::string_view row) {
  return split_cells(row, likeliest_delimiter(row)).value_or(Cells{});
}

bool is_uci_row(const Cells& cells, Board board) {
  if (std::ssize(cells) < board.cells()) return false;
  const auto end = cells.begin() + board.cells();
  return std::all_of(cells.begin(), end,
                     [](const auto& cell) { return uci_symbol(cell) != 0 && is_letter(cell[0]); });
}

std::optional<TableLayout> layout_from_names(const Cells& names, char delimiter,
                                             const ReadOptions& options) {
  TableLayout layout{delimiter, names};
  const Board board = options.dialect.board;
  for (int index = 0; index < board.cells() && options.column.empty(); ++index) {
    const auto column = find_position_name(names, uci_cell_name(index, board));
    if (!column) break;
    layout.board_cells.push_back(*column);
  }
  if (std::ssize(layout.board_cells) == board.cells()) return layout;
  layout.board_cells.clear();
  layout.position = find_position_name(names, options.column);
  return layout.position ? std::optional(layout) : std::nullopt;
}

/// For a table with no header: UCI's names for the board and the class, numbers for the rest.
Cells invented_names(std::size_t count, std::optional<Board> uci_board) {
  Cells names;
  for (int index = 0; uci_board && index < uci_board->cells(); ++index)
    names.push_back(uci_cell_name(index, *uci_board));
  if (uci_board) names.emplace_back("class");
  while (names.size() < count) names.push_back(fmt::format("column_{}", names.size() + 1));
  return names;
}

class LayoutFinder {
 public:
  LayoutFinder(LineSource& lines, const ReadOptions& options) : lines_(lines), options_(options) {}

  std::optional<TableLayout> find() {
    std::optional<TableLayout> best;
    std::size_t taken = 0;
    for (std::size_t ahead = 0, titles = 0;
         titles < kMostTitleLines && ahead < 10 * kMostTitleLines; ++ahead) {
      const auto peeked = lines_.peek(ahead, best ? Wait{} : kLookAhead);
      if (!peeked) break;
      const std::string line(*peeked);
      if (is_filler(trim(line)) || line.starts_with('%')) continue;
      if (to_lower(line).starts_with("@relation")) return read_arff_header(ahead);
      const Cells cells = cells_of(line);
      if (auto layout = layout_from_header(line, cells);
          layout && (!best || cells.size() >= best->names.size())) {
        best = std::move(layout);
        taken = ahead + 1;
      } else if (holds_data(line, cells)) {
        if (!best) return layout_without_header(line, cells, ahead);
        break;
      } else if (cells.size() > 1) {
        unknown_names_ = cells;
        unknown_names_line_ = ahead;
      }
      ++titles;
    }
    lines_.skip(taken);
    return best;
  }

 private:
  [[nodiscard]] std::optional<TableLayout> layout_from_header(const std::string& line,
                                                              const Cells& cells) const {
    if (auto layout = layout_from_names(cells, likeliest_delimiter(line), options_)) return layout;
    // `moves score`, above lines of just that.
    const auto words = split(line, " ");
    if (cells.size() != 1 || words.size() != 2 || to_lower(words[1]) != "score")
      return std::nullopt;
    return layout_from_names({std::string(words[0])}, ' ', options_);
  }

  [[nodiscard]] bool is_position(std::string_view text, RawRecord::Form form) const {
    RawRecord raw{.form = form, .text = std::string(content_of(text))};
    Record record;
    for (const bool zero_based : {false, true}) {
      interpret(raw, {options_.dialect.board, zero_based}, record);
      if (record.error.empty()) return true;
    }
    return false;
  }

  [[nodiscard]] bool holds_data(const std::string& line, const Cells& cells) const {
    const auto is_position_cell = [&](const std::string& cell) {
      return cell.size() > 2 && !is_letter(cell[0]) &&
             is_position(cell, RawRecord::Form::kPosition);
    };
    return is_position(line, RawRecord::Form::kLine) ||
           grid_row(trim(line), options_.dialect.board) ||
           is_uci_row(cells, options_.dialect.board) ||
           std::any_of(cells.begin(), cells.end(), is_position_cell) ||
           (cells.size() == 1 && all_digits(line));
  }

  std::optional<TableLayout> layout_without_header(const std::string& line, const Cells& cells,
                                                   std::size_t ahead) {
    const char delimiter = likeliest_delimiter(line);
    const bool has_names =
        !unknown_names_.empty() && unknown_names_.size() == cells.size() &&
        std::none_of(unknown_names_.begin(), unknown_names_.end(),
                     [](const auto& name) { return !name.empty() && is_digit(name[0]); });
    if (const auto number = parse_number<std::size_t>(options_.column)) {
      if (*number < 1 || *number > cells.size()) {
        throw InputError(
            fmt::format("--column is {}, but the rows have {} cells", *number, cells.size()));
      }
      if (has_names) lines_.skip(unknown_names_line_ + 1);
      return TableLayout{delimiter, has_names ? unknown_names_ : invented_names(cells.size(), {}),
                         *number - 1};
    }
    if (is_uci_row(cells, options_.dialect.board) && options_.column.empty()) {
      if (has_names) lines_.skip(ahead);
      return layout_from_names(invented_names(cells.size(), options_.dialect.board), delimiter,
                               options_);
    }
    if (has_names) refuse_names(unknown_names_);
    // Alone among ordinary lines, such a line is just a bad one.
    const std::string next(lines_.peek(ahead + 1, Wait{}).value_or(line));
    if (cells.size() > 1 && cells_of(next).size() == cells.size() &&
        !is_position(line, RawRecord::Form::kLine) && !is_position(next, RawRecord::Form::kLine) &&
        !grid_row(trim(line), options_.dialect.board)) {
      throw InputError(
          "the table has no header; --column N gives the number of the column with the positions");
    }
    return std::nullopt;
  }

  [[noreturn]] void refuse_names(const Cells& names) const {
    throw InputError(
        fmt::format("no column is named {}; the columns are {}, and --column picks one",
                    options_.column.empty() ? "position, moves or board" : quote(options_.column),
                    quote(fmt::format("{}", fmt::join(names, ", ")))));
  }

  TableLayout read_arff_header(std::size_t lines_before) {
    lines_.skip(lines_before);
    Cells names;
    for (bool in_header = true; in_header; lines_.skip(1)) {
      const auto line = lines_.peek(0, 40 * kLookAhead);
      if (!line) throw InputError("the ARFF header has no @data line");
      const auto words = split(*line, " \t'\"{");
      if (words.size() >= 2 && to_lower(words[0]) == "@attribute") names.emplace_back(words[1]);
      in_header = words.empty() || to_lower(words[0]) != "@data";
    }
    auto layout = layout_from_names(names, ',', options_);
    if (!layout) refuse_names(names);
    layout->is_arff = true;
    return *layout;
  }

  LineSource& lines_;
  const ReadOptions& options_;
  Cells unknown_names_;  // The last line that may be a header, though no name in it is familiar.
  std::size_t unknown_names_line_ = 0;
};

}  // namespace

std::optional<TableLayout> find_table_layout(LineSource& lines, const ReadOptions& options) {
  return LayoutFinder(lines, options).find();
}

std::string uci_cell_name(int index, Board board) {
  return fmt::format("{}{}", static_cast<char>('a' + index / board.height()),
                     index % board.height() + 1);
}

char uci_symbol(std::string_view cell) {
  if (cell.size() == 3 && cell[0] == '\'') cell = cell.substr(1, 1);
  return cell.size() != 1 ? '\0' : to_lower(cell[0]) == 'b' ? '.' : cell_symbol(cell[0]);
}

}  // namespace fourfold
