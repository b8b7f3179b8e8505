// A position on each line, or drawn as a grid over several.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "notation/boards.hpp"
#include "records/form_reader.hpp"

namespace fourfold {
namespace {

constexpr auto kNone = std::string_view::npos;

/// A line such as `+---+---+`.
bool is_border(std::string_view line, Board board) {
  return line.size() >= 3 && line.find_first_not_of("+-=| ") == kNone &&
         line.find_first_of("-=") != kNone && std::ssize(line) != board.cells();
}

/// The columns' numbers or letters in order, as drawn above or below a grid.
bool is_legend(std::string_view line, Board board) {
  const auto names = split(line, " \t|");
  if (std::ssize(names) != board.width()) return false;
  for (int column = 0; column < board.width(); ++column) {
    const int first = names[0] == "0" ? 0 : 1;
    if (names[column] != std::to_string(column + first) &&
        to_lower(names[column]) != std::string(1, static_cast<char>('a' + column))) {
      return false;
    }
  }
  return true;
}

class LineForm final : public FormReader {
 public:
  LineForm(LineSource& lines, const ReadOptions& options)
      : lines_(lines), options_(options), board_(options.dialect.board) {}

  Arrival next(RawRecord& record, Wait wait) override {
    while (true) {
      std::string_view line;
      const Arrival arrival = next_content_line(lines_, line, record, weak_, wait);
      if (arrival != Arrival::kReady || !record.error.empty()) return arrival;
      record.text =
          is_empty_board_with_score(line) ? "start" + std::string(line) : content_of(line);
      if (options_.format == InputFormat::kLines) return arrival;
      if (is_decoration(record)) continue;
      if (const auto row = grid_row(record.text, board_); row && starts_grid(record.text)) {
        read_grid(*row, record);
      }
      return arrival;
    }
  }

 private:
  /// Pons's files give the empty board as a space and its score, which is never far from a draw. In
  /// a file whose lines are indented or have no scores, the same line is a move.
  bool is_empty_board_with_score(std::string_view line) {
    const auto is_unindented_with_score = [](std::string_view other) {
      return !other.starts_with(' ') && trim(other).find(' ') != kNone;
    };
    const auto score = line.starts_with(' ') ? parse_number<int>(line.substr(1)) : std::nullopt;
    if (score && *score >= -3 && *score <= 3 && options_.dialect.has_scores != false) {
      return options_.dialect.has_scores || *score <= 0 || lines_have_scores_.value_or(true);
    }
    if (!lines_have_scores_) lines_have_scores_ = is_unindented_with_score(line);
    return false;
  }

  bool is_decoration(const RawRecord& record) {
    const bool follows_grid = grid_end_ != 0 && record.line == grid_end_ + 1;
    if (is_border(record.text, board_) ||
        (follows_grid && record.text.size() >= 4 && is_legend(record.text, board_))) {
      if (follows_grid && is_border(record.text, board_)) grid_end_ = record.line;
      return true;
    }
    if (record.text.find_first_of(" |") > 1 || !is_legend(record.text, board_)) return false;
    const std::string below(content_of(lines_.peek(0, Wait{}).value_or("")));
    return is_border(below, board_) || (grid_row(below, board_) && !could_be_moves(below));
  }

  static bool could_be_moves(std::string_view row) {
    return row.find_first_not_of("012 \t") == kNone;
  }

  /// A row of digits alone may be moves, unless a whole grid of such rows is there.
  bool starts_grid(const std::string& row) {
    if (!could_be_moves(row) || options_.format == InputFormat::kGrid) return true;
    if (options_.dialect.zero_based || row.find('0') == kNone) return false;
    for (int ahead = 0; ahead < board_.height() - 1; ++ahead) {
      if (!grid_row(content_of(lines_.peek(ahead, kLookAhead).value_or("")), board_)) return false;
    }
    return true;
  }

  void read_grid(const std::string& first_row, RawRecord& record) {
    constexpr Wait kForNextRow{60000};  // Somebody may be typing it.
    record.form = RawRecord::Form::kCells;
    record.text = first_row;
    int rows = 1;
    std::string fault;
    while (rows < board_.height()) {
      const std::string line(content_of(lines_.peek(0, kForNextRow).value_or("")));
      const auto row = grid_row(line, board_);
      if (!row && !line.starts_with('|') && !is_border(line, board_)) break;
      lines_.skip(1);
      if (!row && is_border(line, board_)) continue;
      if (!row) fault = fmt::format("row {} of the grid is not {} cells", rows + 1, board_.width());
      record.text += row.value_or("");
      ++rows;
    }
    grid_end_ = lines_.line_number();
    if (rows < board_.height()) {
      fault = fmt::format("the grid has {} rows, and the board has {}; --board sets the size", rows,
                          board_.height());
    }
    record.error = fault;
  }

  LineSource& lines_;
  ReadOptions options_;
  Board board_;
  bool weak_ = false;
  std::optional<bool> lines_have_scores_;
  std::uint64_t grid_end_ = 0;
};

}  // namespace

std::unique_ptr<FormReader> read_lines(LineSource& lines, const ReadOptions& options) {
  return std::make_unique<LineForm>(lines, options);
}

}  // namespace fourfold
