// The rows of CSV and its relatives, of ARFF, and of the UCI data set.

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "records/cells.hpp"
#include "records/table_layout.hpp"

namespace fourfold {
namespace {

constexpr std::size_t kMostLinesInRow = 100;

class TableForm final : public FormReader {
 public:
  TableForm(LineSource& lines, TableLayout layout, Board board)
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
            fmt::format("cell {} is {}, not x, o or b", uci_cell_name(index, board_), quote(cell));
      }
    }
  }

  LineSource& lines_;
  TableLayout layout_;
  Board board_;
  std::vector<bool> is_extra_;
  bool weak_ = false;
};

}  // namespace

std::unique_ptr<FormReader> try_table(LineSource& lines, const ReadOptions& options) {
  auto layout = find_table_layout(lines, options);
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
