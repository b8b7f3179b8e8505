// CSV and its relatives, ARFF, and the rows of the UCI data set.

#include <fmt/format.h>

#include <algorithm>

#include "notation/boards.hpp"
#include "notation/cells.hpp"
#include "notation/form_reader.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace fourfold {
namespace {

using Cells = std::vector<std::string>;

constexpr std::size_t kMostTitleLines = 30;
constexpr std::size_t kMostLinesInRow = 100;

Cells cells_of(std::string_view row) {
  return split_cells(row, likeliest_delimiter(row)).value_or(Cells{});
}

/// `a1` to `g6`: the UCI data set's cells, column by column from the bottom up.
std::string cell_name(int index, Board board) {
  return fmt::format("{}{}", static_cast<char>('a' + index / board.height()),
                     index % board.height() + 1);
}

char uci_symbol(std::string_view cell) {
  if (cell.size() == 3 && cell[0] == '\'') cell = cell.substr(1, 1);
  return cell.size() != 1 ? '\0' : to_lower(cell[0]) == 'b' ? '.' : cell_symbol(cell[0]);
}

bool is_uci_row(const Cells& cells, Board board) {
  if (std::ssize(cells) < board.cells()) return false;
  const auto end = cells.begin() + board.cells();
  return std::all_of(cells.begin(), end,
                     [](const auto& cell) { return uci_symbol(cell) != 0 && is_letter(cell[0]); });
}

struct Layout {
  char delimiter = ',';
  Cells names;
  std::optional<std::size_t> position;   ///< The column with the positions, or else:
  std::vector<std::size_t> board_cells;  ///< the columns of a1 to g6.
  bool is_arff = false;
};

std::optional<Layout> layout_from_names(const Cells& names, char delimiter,
                                        const ReadOptions& options) {
  Layout layout{delimiter, names};
  const Board board = options.dialect.board;
  for (int index = 0; index < board.cells() && options.column.empty(); ++index) {
    const auto column = find_position_name(names, cell_name(index, board));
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
    names.push_back(cell_name(index, *uci_board));
  if (uci_board) names.emplace_back("class");
  while (names.size() < count) names.push_back(fmt::format("column_{}", names.size() + 1));
  return names;
}

class TableForm final : public FormReader {
 public:
  TableForm(LineSource& lines, Layout layout, Board board)
      : lines_(lines),
        layout_(std::move(layout)),
        board_(board),
        is_extra_(layout_.names.size(), true) {
    if (layout_.position) is_extra_[*layout_.position] = false;
    for (const std::size_t column : layout_.board_cells) is_extra_[column] = false;
  }

  Arrival next(RawRecord& record, Wait wait) override {
    while (true) {
      std::string_view line;
      const Arrival arrival = next_content_line(lines_, line, record, weak_, wait);
      if (arrival != Arrival::kReady) return arrival;
      if (layout_.is_arff && line.starts_with('%') && record.error.empty()) continue;
      Cells cells = record.error.empty() ? read_row(std::string(line), record) : Cells{};
      if (cells == layout_.names) continue;  // Files were joined end to end.
      fill(std::move(cells), record);
      return arrival;
    }
  }

 private:
  /// A quoted cell may go on over more lines. If it never ends, only its first line is refused.
  Cells read_row(std::string row, RawRecord& record) {
    for (std::size_t more = 0; more < kMostLinesInRow; ++more) {
      if (auto cells = split_cells(row, layout_.delimiter)) {
        if (more > 0 && !ends_quote_properly(row)) break;
        lines_.skip(more);
        return std::move(*cells);
      }
      const auto line = lines_.peek(more, kLookAhead);
      if (!line) break;
      row.append("\n").append(*line);
    }
    record.error = "a quote is never closed";
    return {};
  }

  /// A stray quote is "closed" by one that opens a cell on a later row, and so has text after it.
  [[nodiscard]] bool ends_quote_properly(std::string_view row) const {
    std::size_t quote = row.find('"', row.rfind('\n'));
    while (row.substr(quote).starts_with("\"\""))
      quote = std::min(row.find('"', quote + 2), row.size());
    return quote + 1 >= row.size() || row[quote + 1] == layout_.delimiter;
  }

  void fill(Cells cells, RawRecord& record) const {
    const std::size_t given = cells.size();
    while (cells.size() > layout_.names.size() && cells.back().empty()) cells.pop_back();
    if (cells.size() > layout_.names.size()) {
      record.error =
          fmt::format("the row has {} cells, but the header has {}", given, layout_.names.size());
    }
    cells.resize(layout_.names.size());
    if (layout_.position) {
      record.form = RawRecord::Form::kPosition;
      record.text = cells[*layout_.position];
    } else {
      fill_board(cells, record);
    }
    for (std::size_t column = 0; column < cells.size(); ++column) {
      if (is_extra_[column])
        record.extras.push_back({layout_.names[column], std::move(cells[column])});
    }
  }

  void fill_board(const Cells& cells, RawRecord& record) const {
    record.form = RawRecord::Form::kUciCells;
    record.text.assign(board_.cells(), '?');
    for (int index = 0; index < board_.cells(); ++index) {
      const std::string& cell = cells[layout_.board_cells[index]];
      if (const char symbol = uci_symbol(cell); symbol != 0) {
        const int rows_above = board_.height() - 1 - index % board_.height();
        record.text[rows_above * board_.width() + index / board_.height()] = symbol;
      } else if (record.error.empty()) {
        record.error =
            fmt::format("cell {} is {}, not x, o or b", cell_name(index, board_), quote(cell));
      }
    }
  }

  LineSource& lines_;
  Layout layout_;
  Board board_;
  std::vector<bool> is_extra_;
  bool weak_ = false;
};

/// Looks through the first lines for a table's layout, and takes those that come before its rows.
class LayoutFinder {
 public:
  LayoutFinder(LineSource& lines, const ReadOptions& options) : lines_(lines), options_(options) {}

  std::optional<Layout> find() {
    std::optional<Layout> best;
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
  [[nodiscard]] std::optional<Layout> layout_from_header(const std::string& line,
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
           (cells.size() == 1 && line.find_first_not_of("0123456789") == std::string::npos);
  }

  std::optional<Layout> layout_without_header(const std::string& line, const Cells& cells,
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
      return Layout{delimiter, has_names ? unknown_names_ : invented_names(cells.size(), {}),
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

  Layout read_arff_header(std::size_t lines_before) {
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

std::unique_ptr<FormReader> try_table(LineSource& lines, const ReadOptions& options) {
  auto layout = LayoutFinder(lines, options).find();
  if (!layout) {
    if (options.format != InputFormat::kTable && options.column.empty()) return nullptr;
    throw InputError(
        fmt::format("no header names the column {}; --column takes a name or a number",
                    options.column.empty() ? "with the positions" : quote(options.column)));
  }
  // Under a lone heading, commas belong to the moves.
  if (layout->names.size() == 1) return read_lines(lines, options);
  return std::make_unique<TableForm>(lines, std::move(*layout), options.dialect.board);
}

}  // namespace fourfold
