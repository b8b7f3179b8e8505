#include "records/containers/table_head.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "notation/boards.hpp"
#include "notation/characters.hpp"
#include "records/fields.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kMostTitleLines = 30;
constexpr std::size_t kMostLinesAhead = 300;

struct HeadLine {
  std::size_t ahead = 0;
  std::string text;
};

class HeadFinder {
 public:
  HeadFinder(ContentLines& input, const ReadOptions& options)
      : input_(input),
        options_(options),
        board_(options.dialect.board),
        // A tab is less likely to be part of a cell than a comma is.
        delimiters_(options.delimiter ? std::string(1, *options.delimiter) : "\t;,| "),
        is_forced_(options.format == InputFormat::kTable || !options.column.empty() ||
                   options.delimiter || options.has_header) {}

  std::optional<TableHead> find() {
    std::optional<TableHead> familiar;
    std::vector<HeadLine> titles;
    auto line = content_from(0);
    if (!line) return std::nullopt;
    if (options_.has_header == false) return without_header(*line);
    for (; line && titles.size() < kMostTitleLines; line = content_from(line->ahead + 1)) {
      auto head = familiar_header(*line);
      const bool must_be_header = options_.has_header && !familiar && titles.empty();
      if ((familiar || !head) && !must_be_header && is_data(line->text)) break;
      if (head && (!familiar || head->names.size() >= familiar->names.size())) {
        familiar = std::move(head);
      } else {
        titles.push_back(*line);
      }
    }
    if (familiar) return familiar;
    if (!line) line = titles.back();
    for (auto title = titles.rbegin(); title != titles.rend(); ++title) {
      if (auto head = title->ahead < line->ahead ? header_above(*title, *line) : std::nullopt)
        return head;
    }
    return without_header(*line);
  }

 private:
  std::optional<HeadLine> content_from(std::size_t ahead) {
    for (; ahead < kMostLinesAhead; ++ahead) {
      const auto line = input_.all().look(ahead);
      if (!line || line->size() > kLongestLine) break;
      const auto is_filler = [&](char delimiter) { return input_.is_filler(*line, delimiter); };
      if (!std::all_of(delimiters_.begin(), delimiters_.end(), is_filler))
        return HeadLine{ahead, std::string(*line)};
    }
    return std::nullopt;
  }

  static Cells cells_of(std::string_view line, char delimiter) {
    return split_cells(delimiter == ' ' ? content_of(line) : line, delimiter).value_or(Cells());
  }

  [[nodiscard]] std::optional<TableHead> familiar_header(const HeadLine& line) const {
    const bool is_by_name = !options_.column.empty() && !all_digits(options_.column);
    const auto is_familiar = [&](const std::string& name) {
      return is_by_name ? is_same_name(name, options_.column) : is_position_name(name);
    };
    std::optional<TableHead> widest;
    for (const char delimiter : delimiters_) {
      const Cells names = cells_of(line.text, delimiter);
      // Words between spaces are mostly a title, but for the likes of `moves score nodes`.
      const bool is_prose = delimiter == ' ' && !options_.delimiter &&
                            (widest || names.size() < 2 || to_lower(names[1]) != "score");
      if (!is_prose && std::any_of(names.begin(), names.end(), is_familiar) &&
          (!widest || names.size() > widest->names.size())) {
        widest = {delimiter, names, line.ahead + 1};
      }
    }
    return widest;
  }

  /// Names that are not familiar are a header if they fit the rows and look like names.
  [[nodiscard]] std::optional<TableHead> header_above(const HeadLine& title,
                                                      const HeadLine& row) const {
    for (const char delimiter : delimiters_) {
      const Cells names = cells_of(title.text, delimiter);
      const bool is_wide = std::ssize(names) >= board_.cells();
      if (names.size() < (is_forced_ && delimiter == delimiters_.back() ? 1U : 2U) ||
          names.size() != cells_of(row.text, delimiter).size() ||
          (delimiter == ' ' && !is_wide && !is_forced_)) {
        continue;
      }
      const auto number = parse_number<std::size_t>(options_.column).value_or(0);
      const bool has_data =
          (number >= 1 && number <= names.size() && names[number - 1].size() > 1 &&
           is_position(names[number - 1])) ||
          2 * std::set(names.begin(), names.end()).size() <= names.size() ||
          (!is_wide && std::any_of(names.begin(), names.end(),
                                   [](const auto& name) { return is_digit(name[0]); }));
      if (!has_data || options_.has_header) return TableHead{delimiter, names, title.ahead + 1};
    }
    return std::nullopt;
  }

  /// Lines are a table if they are wider than a board, or if they are alike and unreadable whole.
  std::optional<TableHead> without_header(const HeadLine& first) {
    std::vector lines{first};
    while (input_.stored() && lines.size() < 8) {
      const auto line = content_from(lines.back().ahead + 1);
      if (!line) break;
      lines.push_back(*line);
    }
    for (const char delimiter : delimiters_) {
      const Cells cells = cells_of(first.text, delimiter);
      const bool is_spaced_moves =
          delimiter == ' ' && !options_.delimiter && is_forced_ && is_position(trim(first.text));
      if (cells.size() < 2 || is_spaced_moves) continue;
      if (const std::size_t start = start_of_board(cells); start != kNoPlace) {
        const bool is_uci =
            start == 0 &&
            std::all_of(cells.begin(), cells.begin() + board_.cells(), [](const auto& cell) {
              return cell.size() == 1 &&
                     std::string_view("xob").find(to_lower(cell[0])) != kNoPlace;
            });
        if (is_uci || is_forced_ || cells.size() % board_.cells() != 0)
          return made_up(delimiter, cells.size(), is_uci);
        return std::nullopt;
      }
      std::size_t unreadable = 0;
      bool has_position = false;
      bool are_alike = true;
      for (const HeadLine& line : lines) {
        const Cells others = cells_of(line.text, delimiter);
        are_alike = are_alike && others.size() == cells.size();
        if (is_line(line.text)) continue;
        ++unreadable;
        has_position = has_position || has_position_cell(others);
      }
      // Two cells that start with a position are more likely a line with a bad score.
      const bool is_scored_line =
          cells.size() == 2 &&
          (delimiter == ' ' ||
           (has_position_cell({cells[0]}) && (lines.size() == 1 || unreadable < lines.size())));
      if (is_forced_ ||
          (are_alike && has_position && 2 * unreadable >= lines.size() && !is_scored_line))
        return made_up(delimiter, cells.size(), false);
    }
    return is_forced_ ? std::optional(made_up(delimiters_[0], 1, false)) : std::nullopt;
  }

  [[nodiscard]] TableHead made_up(char delimiter, std::size_t count, bool is_uci) const {
    Cells names;
    for (int cell = 0; is_uci && cell < board_.cells(); ++cell) {
      names.push_back(fmt::format("{}{}", static_cast<char>('a' + cell / board_.height()),
                                  cell % board_.height() + 1));
    }
    if (is_uci) names.emplace_back("class");
    while (names.size() < count) names.push_back(fmt::format("column_{}", names.size() + 1));
    return {delimiter, names};
  }

  [[nodiscard]] bool is_position(std::string_view cell) const {
    return holds_position(cell, RawRecord::Form::kPosition, board_);
  }
  [[nodiscard]] bool is_line(std::string_view line) const {
    const std::string content = content_of(line);
    return holds_position(content, RawRecord::Form::kLine, board_) || is_grid_row(content, board_);
  }
  /// Names such as `age` are legal moves, so letters count only if there are many.
  [[nodiscard]] bool has_position_cell(const Cells& cells) const {
    return std::any_of(cells.begin(), cells.end(), [&](const std::string& cell) {
      return cell.size() > (is_letter(cell[0]) ? 7U : 2U) && is_position(cell);
    });
  }

  /// Where a cell for each cell of the board begins, after a few other columns at most.
  [[nodiscard]] std::size_t start_of_board(const Cells& cells) const {
    for (std::size_t start = 0;
         start <= kMostColumnsBeforeBoard && start + board_.cells() <= cells.size(); ++start) {
      std::set<std::string> symbols;
      for (int cell = 0; cell < board_.cells(); ++cell)
        symbols.insert(plain_value(cells[start + cell]));
      const bool is_padding = symbols == std::set<std::string>{"."} && cells[start].empty();
      if (symbols.size() <= 3 && !is_padding) return start;
    }
    return kNoPlace;
  }

  /// On a pipe, what cannot be a title must be answered at once, even if it is refused.
  [[nodiscard]] bool is_data(const std::string& line) const {
    if (is_line(line) || all_digits(line)) return true;
    std::size_t most_cells = 0;
    for (const char delimiter : delimiters_) {
      const Cells cells = cells_of(line, delimiter);
      most_cells = std::max(most_cells, cells.size());
      const bool is_prose = delimiter == ' ' && !cells.empty() && is_letter(cells[0][0]);
      if ((!is_prose && has_position_cell(cells)) || start_of_board(cells) != kNoPlace) return true;
    }
    if (input_.stored() || std::cmp_greater_equal(most_cells, board_.cells())) return false;
    const bool is_capitalised = line[0] != to_lower(line[0]) && line[1] == to_lower(line[1]);
    return most_cells == 1 ? !is_capitalised : std::none_of(line.begin(), line.end(), is_letter);
  }

  ContentLines& input_;
  const ReadOptions& options_;
  BoardSize board_;
  std::string delimiters_;
  bool is_forced_;
};

}  // namespace

std::optional<TableHead> find_table_head(ContentLines& input, const ReadOptions& options) {
  return HeadFinder(input, options).find();
}

}  // namespace fourfold::core
