// A position on each line, or drawn as a grid over several.

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "notation/boards.hpp"
#include "notation/characters.hpp"
#include "records/containers/container.hpp"

namespace fourfold::core {
namespace {

/// A line such as `+---+---+`.
bool is_border(std::string_view line, BoardSize board) {
  return line.size() >= 3 && line.find_first_not_of("+-=| ") == kNoPlace &&
         line.find_first_of("-=") != kNoPlace && std::ssize(line) != board.cells();
}

/// The columns' numbers or letters in order, as drawn above or below a grid.
bool is_legend(std::string_view line, BoardSize board) {
  if (line.find_first_of(" |") > 1) return false;
  const auto names = split(line, " \t|");
  if (std::ssize(names) != board.width()) return false;
  for (int column = 0; column < board.width(); ++column) {
    if (names[column] != std::to_string(column + (names[0] == "0" ? 0 : 1)) &&
        to_lower(names[column]) != std::string(1, static_cast<char>('a' + column))) {
      return false;
    }
  }
  return true;
}

/// The values of a line that has `count` of them, as a row of a grid does.
std::optional<CellValues> row_of(std::string_view line, int count) {
  // Most lines start with a run of moves, which is too long for a row.
  const std::size_t digits = leading_digits(line);
  if (static_cast<int>(digits) > count || (digits == line.size() && std::ssize(line) != count))
    return std::nullopt;
  // Python prints `array([[0, 1], ..., dtype=int8)`, and people number the rows: `6 | . x |`.
  line = line.substr(0, line.find("dtype="));
  if (const std::size_t start = line.find("(["); start != kNoPlace) line.remove_prefix(start);
  if (const std::size_t bar = line.find('|');
      bar != kNoPlace && line.ends_with('|') && is_digit(line[0]))
    line.remove_prefix(bar);

  CellValues row = split_values(line, count);
  if (std::ssize(row.values) != count && std::count(line.begin(), line.end(), '|') == count + 1) {
    row.values.clear();  // Between bars, a blank is an empty cell.
    for (const std::string_view cell : split(line, "|"))
      row.values.push_back(plain_value(trim(cell)));
  }
  if (std::ssize(row.values) != count) return std::nullopt;
  const auto is_usual = [](const std::string& value) {
    return CellLayout().meaning_of(value) >= 0;
  };
  return row.symbols().size() <= 3 || std::all_of(row.values.begin(), row.values.end(), is_usual)
             ? std::optional(row)
             : std::nullopt;
}

class Lines final : public Container {
 public:
  Lines(ContentLines& input, const ReadOptions& options)
      : input_(input), options_(options), board_(options.dialect.board) {}

  bool next(RawRecord& record) override {
    while (const auto seen = input_.look()) {
      if (seen->size() > kLongestLine) return !input_.start(record, *seen);
      const bool is_empty_board = is_empty_board_with_score(*seen);
      const bool has_score = !seen->starts_with(' ') && trim(*seen).find(' ') != kNoPlace;
      record.text = is_empty_board ? "start" + std::string(*seen) : content_of(*seen);
      const bool has_grids = options_.format != InputFormat::kLines;
      const std::size_t grid_lines = has_grids ? read_grid(record) : 0;
      if (has_grids && grid_lines == 0 && is_decoration(record.text)) {
        input_.pass_over(record.text);
        has_decoration_ = true;
        continue;
      }
      input_.start(record, {});
      input_.all().skip(std::max<std::size_t>(grid_lines, 1));
      if (grid_lines > 0) grid_end_ = input_.all().line_number();
      if (!is_empty_board && !lines_have_scores_) lines_have_scores_ = has_score;
      has_records_ = true;
      return true;
    }
    if (has_decoration_ && !has_records_) throw InputError("the file has borders, but no position");
    return false;
  }

  [[nodiscard]] std::string name() const override { return grid_end_ != 0 ? "drawn grids" : ""; }

 private:
  /// Pons's files give the empty board as a space and its score, which is never far from a draw. In
  /// a file whose lines are indented or have no scores, the same line is a move.
  [[nodiscard]] bool is_empty_board_with_score(std::string_view line) const {
    const LineScores rule = options_.dialect.layout.line_scores;
    const auto score = line.starts_with(' ') ? parse_number<int>(line.substr(1)) : std::nullopt;
    return score && *score >= -3 && *score <= 3 && rule != LineScores::kNever &&
           (rule == LineScores::kAlways || *score <= 0 || lines_have_scores_.value_or(true));
  }

  std::string line_ahead(std::size_t ahead) {
    return content_of(input_.all().look(ahead).value_or(""));
  }
  [[nodiscard]] bool follows_grid() const {
    return grid_end_ != 0 && input_.all().line_number() == grid_end_;
  }

  bool is_decoration(const std::string& line) {
    if (is_border(line, board_)) {
      if (follows_grid()) ++grid_end_;
      return true;
    }
    if (!is_legend(line, board_)) return false;
    if (follows_grid()) return true;
    if (has_records_ && grid_end_ == 0 && !input_.stored()) return false;  // An answer is awaited.
    const std::string below = line_ahead(1);
    const auto row = row_of(below, board_.width());
    return is_border(below, board_) || (row && !could_be_moves(*row, false));
  }

  [[nodiscard]] bool could_be_moves(const CellValues& row, bool from_zero) const {
    return std::all_of(row.values.begin(), row.values.end(), [&](const std::string& value) {
      const int column = is_letter(value[0]) && value.size() == 1
                             ? value[0] - 'a' + 1
                             : parse_number<int>(value).value_or(-1);
      return column >= (from_zero ? 0 : 1) && (is_digit(value[0]) || column <= board_.width());
    });
  }

  /// Puts the grid that starts here in the record, and gives its number of lines; 0 if none does.
  /// An array that is stored column by column prints with a line for each column.
  std::size_t read_grid(RawRecord& record) {
    for (const int length : {board_.width(), board_.height()}) {
      const auto first = row_of(record.text, length);
      if (!first || board_values(record.text, board_)) continue;
      const bool is_forced = options_.format == InputFormat::kGrid && length == board_.width();
      const bool is_dashes = is_border(record.text, board_);
      if (is_dashes && follows_grid() && !has_dash_cells_) return 0;
      // Whoever sends a line of moves waits for the answer, so there is no looking past it.
      const bool has_no_other_use =
          !could_be_moves(*first, options_.dialect.zero_based) ||
          (!options_.dialect.zero_based && (grid_end_ != 0 || input_.stored()));
      if (!is_forced && !has_no_other_use) return 0;
      const bool is_certain =
          is_forced || (length == board_.width() && !is_dashes && !could_be_moves(*first, true));
      if (const std::size_t lines = read_rows(*first, is_certain, record)) return lines;
    }
    return 0;
  }

  /// Where the first line may be something else, only a whole and sound grid will do.
  std::size_t read_rows(const CellValues& first, bool is_certain, RawRecord& record) {
    const int length = static_cast<int>(first.values.size());
    const int wanted = board_.cells() / length;
    CellValues cells = first;
    std::string text = fmt::format("{}/", fmt::join(first.values, ","));
    Problem fault;
    std::size_t lines = 1;
    int rows = 1;
    for (; rows < wanted && lines < 3 * std::size_t{BoardSize::kMaxBits}; ++lines) {
      const std::string line = line_ahead(lines);
      auto row = row_of(line, length);
      if (is_border(line, board_) && (!row || has_other_empty(cells))) continue;
      if (!row && !(is_certain && line.starts_with('|'))) break;
      if (++rows; !row) {
        fault = {fmt::format("row {} of the grid is not {} cells", rows, length)};
        continue;
      }
      text += fmt::format("{}/", fmt::join(row->values, ","));
      cells.values.insert(cells.values.end(), row->values.begin(), row->values.end());
    }
    const auto symbols = cells.symbols();
    const bool has_dashes = std::count(symbols.begin(), symbols.end(), "-") > 0;
    if (!is_certain &&
        (rows < wanted || symbols.size() > 3 || (has_dashes && has_other_empty(cells)) ||
         (grid_end_ == 0 && could_be_moves(cells, false)))) {
      return 0;
    }
    if (rows < wanted) {
      fault = {fmt::format("the grid has {} rows, and the board has {}", rows, wanted),
               kOtherBoardSize};
    }
    has_dash_cells_ = has_dash_cells_ || has_dashes;
    record.form = RawRecord::Form::kCells;
    record.text = text;
    record.error = fault.text.empty() ? "" : options_.dialect.explain(fault);
    return lines;
  }

  /// Then dashes are a border.
  static bool has_other_empty(const CellValues& cells) {
    return std::any_of(cells.values.begin(), cells.values.end(), [](const auto& value) {
      return value == "." || value == "_" || value == "0";
    });
  }

  ContentLines& input_;
  ReadOptions options_;
  BoardSize board_;
  std::optional<bool> lines_have_scores_;
  std::uint64_t grid_end_ = 0;
  bool has_dash_cells_ = false;
  bool has_decoration_ = false;
  bool has_records_ = false;
};

}  // namespace

bool is_grid_row(std::string_view line, BoardSize board) {
  return row_of(line, board.width()) && !is_border(line, board);
}

std::unique_ptr<Container> open_lines(ContentLines& input, const ReadOptions& options) {
  return std::make_unique<Lines>(input, options);
}

}  // namespace fourfold::core
