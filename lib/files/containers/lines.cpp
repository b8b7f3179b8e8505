// A row on each line, or drawn as a grid over several.

#include <algorithm>

#include "files/containers/container.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/base/values.hpp"

namespace fourfold::core {
namespace {

/// The part of a line that may belong to a grid.
std::string grid_text(std::string_view line) {
  return with_plain_spaces(content_of(line.substr(0, 4096)));
}

/// The values of a line that has `count` of them.
std::optional<Values> grid_row(std::string_view line, int count) {
  // Python prints `array([[0, 1], ..., dtype=int8)`, and people number the rows: `6 | . x |`.
  line = line.substr(0, line.find("dtype="));
  if (const std::size_t start = line.find("(["); start != kNoPlace) line.remove_prefix(start);
  if (line.ends_with('|') && is_digit(line[0])) line.remove_prefix(line.find('|'));
  Values row;
  row.add_text(line, count);
  if (row.size() != count && std::ranges::count(line, '|') == count + 1) {
    row.clear();  // Between bars, a blank is an empty cell.
    for (const std::string_view word : split(line, "|")) row.add(trim(word));
  }
  return row.size() == count ? std::optional(row) : std::nullopt;
}

/// The values of a line with a cell or two too few or too many, or else none.
Values nearly_a_row(std::string_view line, int count) {
  Values row;
  row.add_text(line, count - 2);
  return std::abs(row.size() - count) <= 2 && row.symbols.size() <= 3 ? row : Values();
}

/// Numbers or letters in order, as drawn above or below a grid.
bool is_legend(std::string_view line, int count) {
  const auto row = grid_row(line, count);
  for (int place = 0; row && place < count; ++place) {
    const std::string& name = row->symbols[row->kinds[place]];
    if (name != std::to_string(place + (row->symbols[0] == "0" ? 0 : 1)) &&
        name != std::string(1, static_cast<char>('a' + place)))
      return false;
  }
  return row.has_value();
}

/// A line such as `+---+---+`.
bool is_border(std::string_view line) {
  return line.size() >= 3 && line.find_first_not_of("+-=| ") == kNoPlace &&
         line.find_first_of("-=") != kNoPlace;
}

class Lines : public TextContainer {
 public:
  using TextContainer::TextContainer;

  bool next(CellRow& row) override {
    while (const auto line = lines_.take_line()) {
      if (give_line(*line, row)) return true;
    }
    return false;
  }

 protected:
  /// For a line that has been taken; false if it is no row.
  bool give_line(std::string_view line, CellRow& row) {
    if (lines_.line_number() <= framing_.header_line || is_blank_line(line) ||
        starts_like_comment(line)) {
      count_as_passed(line);
      return false;
    }
    start(row, CellRow::Kind::kLine, lines_.line_number(), line.size());
    row.cells.resize(1);
    std::string& text = row.cells[0].text;
    text.assign(line.starts_with(' ') ? 1 : 0, ' ');  // An indent may stand for an empty field.
    if (row.error.empty()) text += content_of(line);
    if (text.find('\xc2') != kNoPlace) text = with_plain_spaces(text);
    return true;
  }
};

/// A grid is a list of lists. Any line between the grids is a row of its own.
class Grids final : public Lines {
 public:
  using Lines::Lines;

  bool next(CellRow& row) override {
    while (const auto seen = lines_.look(0)) {
      const std::string line = grid_text(*seen);
      const auto values =
          starts_like_comment(line) ? std::nullopt : grid_row(line, framing_.grid_width);
      const bool is_row =
          line.starts_with('|') ||
          (values ? !grid_.empty() || values->symbols.size() <= 3 : is_mistyped_row(line));
      if (is_decoration(line, values.has_value())) {
        if (grid_end_ == lines_.line_number() && is_border(line))
          grid_end_ = lines_.line_number() + 1;
        pass_over(line);
      } else if (is_row) {
        add_line(values.value_or(Values()));
        if (std::ssize(grid_) == framing_.grid_height) return give_grid(row);
      } else if (!grid_.empty()) {
        return give_grid(row);
      } else if (give_line(lines_.take_line().value(), row)) {
        return true;
      }
    }
    return !grid_.empty() && give_grid(row);
  }

 private:
  bool is_decoration(const std::string& line, bool has_length_of_row) {
    // Dashes may also be a row of blank cells, unless the grids have other blanks.
    const auto has_other_blanks = [](std::string_view text) {
      return text.find_first_of("._0") != kNoPlace;
    };
    has_other_blanks_ = has_other_blanks_ || (has_length_of_row && has_other_blanks(line) &&
                                              !is_legend(line, framing_.grid_width));
    if (is_border(line))
      return !has_length_of_row || line[0] == '+' || has_other_blanks_ ||
             (grid_.empty() && has_other_blanks(lines_.look(1).value_or("")));
    if (!is_legend(line, framing_.grid_width)) return false;
    return grid_end_ == lines_.line_number() ||
           may_start_grid(lines_.look(1).value_or(""), framing_.grid_width);
  }

  /// Below the top, it has the grid's first symbol.
  [[nodiscard]] bool is_mistyped_row(const std::string& line) const {
    if (grid_.empty()) return is_mistyped_top_row(line, framing_.grid_width);
    return !grid_[0].items.empty() &&
           std::ranges::count(nearly_a_row(line, framing_.grid_width).symbols,
                              grid_[0].items[0].text) > 0;
  }

  void add_line(const Values& values) {
    if (grid_.empty()) grid_start_ = lines_.line_number() + 1;
    grid_.push_back(list_of(values.kinds, [&](std::size_t kind) { return values.symbols[kind]; }));
    lines_.skip(1);
    grid_end_ = lines_.line_number();
  }

  bool give_grid(CellRow& row) {
    start(row, CellRow::Kind::kCells, grid_start_);
    for (std::size_t line = 0; line < grid_.size(); ++line) {
      if (grid_[line].items.empty())
        row.error =
            fmt::format("row {} of the grid is not {} cells", line + 1, framing_.grid_width);
    }
    if (std::ssize(grid_) < framing_.grid_height)
      row.error = fmt::format("the grid has {} rows, not {}", grid_.size(), framing_.grid_height);
    row.cells = {{.kind = Cell::Kind::kList, .name = "value", .items = std::exchange(grid_, {})}};
    return true;
  }

  std::vector<Cell> grid_;
  bool has_other_blanks_ = false;
  std::uint64_t grid_start_ = 0;
  std::optional<std::uint64_t> grid_end_;
};

}  // namespace

bool is_mistyped_top_row(std::string_view line, int grid_width) {
  const auto symbols = nearly_a_row(grid_text(line), grid_width).symbols;
  return !symbols.empty() && (symbols[0] == "." || symbols == std::vector<std::string>{"0"});
}

bool may_start_grid(std::string_view line, int grid_width) {
  const std::string content = grid_text(line);
  const auto row = grid_row(content, grid_width);
  return is_border(content) || is_legend(content, grid_width) || (row && row->symbols.size() <= 3);
}

std::unique_ptr<Container> open_lines(Input& input, const Framing& framing) {
  if (framing.format == InputFormat::kGrid) return std::make_unique<Grids>(input, framing);
  return std::make_unique<Lines>(input, framing);
}

}  // namespace fourfold::core
