#include <set>

#include "files/formats/csv.hpp"
#include "files/records/choosing/trial.hpp"
#include "game/notation/boards.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

using Framings = std::vector<Framing>;
using Names = std::vector<std::string>;

constexpr std::size_t kMostTitleLines = 30;

/// The rows are counted by the first axes of the likeliest array that can hold positions.
Framings array_framings(std::vector<ArrayShape> arrays, const ReadOptions& options) {
  const auto is_named = [&](const ArrayShape& array) {
    return options.column.empty() ? role_of(array.name) == Role::kPosition
                                  : is_same_name(array.name, options.column);
  };
  const auto merit = [&](const ArrayShape& array) {
    return std::tuple(is_named(array), array.is_text && array.axes.size() == 1, array.sizes);
  };
  std::ranges::stable_sort(arrays, std::greater(), merit);
  const std::uint64_t cells = options.dialect.board.cells();
  Framings framings;
  for (const ArrayShape& array : arrays) {
    // Pickled notes beside the boards do no harm, unless the answer needs them.
    if (array.fault && (&array == arrays.data() || role_of(array.name) != Role::kNone))
      throw InputError(*array.fault);
    const bool are_positions =
        array.axes.size() <= 1 && (array.is_text || is_named(array) || options.notation_is_given);
    for (const std::uint64_t size : framings.empty() ? array.sizes : std::vector<std::uint64_t>()) {
      if (size == 1 ? are_positions : size > 0 && size % cells == 0 && size <= 3 * cells)
        framings.push_back({.format = InputFormat::kNumPy, .array_rows = array.sizes[0] / size});
    }
  }
  if (!framings.empty()) return framings;
  throw InputError(fmt::format("an array of shape ({}) holds no {} boards",
                               fmt::join(arrays[0].axes, ", "), options.dialect.board.size_name()),
                   kOtherBoardSize);
}

/// Each value may be a row, or the rows may be in a list or an object within it.
Framings json_framings(const FileStart& start, const ReadOptions& options) {
  const Cell& value = start.first_value.value;
  const std::vector<Cell>& items = value.items;
  const auto path = [](Names keys, const std::string& needed_key = "") {
    return Framing{.format = InputFormat::kJson, .path = std::move(keys), .needed_key = needed_key};
  };
  const auto steps = split(options.column, ".");
  if (const auto star = std::find(steps.rbegin(), steps.rend(), "*"); star != steps.rend())
    return {path({steps.begin(), star.base()})};
  const auto is_wanted = [&](const Cell& member) {
    return steps.empty() ? role_of(member.name) == Role::kPosition
                         : is_same_name(member.name, steps[0]) || member.name == options.column;
  };
  const auto wanted = std::ranges::find_if(items, is_wanted);
  if (wanted != items.end() && wanted->is_scalar()) return {{start.format}};
  // A list of words, or of numbers on lines of their own, has a position in each.
  const bool has_rows = value.is_list() &&
                        (items.empty() || start.format == InputFormat::kJson || items[0].is_text());
  if (has_rows && Trial(value, false, options).boards == 0) return {path({"*"})};

  Framings framings;
  if (start.first_value.fault != ParsedJson::Fault::kTooLong) framings.push_back({start.format});
  for (const Cell& member : value.is_object() ? std::span(items) : std::span<const Cell>()) {
    if (member.items.empty() || framings.size() > 20) continue;
    const Cell& item = member.items[0];
    const auto key = std::ranges::find_if(item.items, is_wanted);
    const bool is_one_game =
        member.name == "moves" && member.is_list() && item.is_scalar() && item.text.size() <= 2;
    if (member.name == "steps" && item.is_list()) {
      framings.push_back(path(kStepsOfReplay));
    } else if (key != item.items.end() && !is_wanted(member) && member.is_list()) {
      framings.push_back(path({"*", "*"}, key->name));
    } else if ((is_wanted(member) && !is_one_game) || role_of(member.name) == Role::kHeading ||
               (item.is_object() && std::ssize(item.items) >= options.dialect.board.cells())) {
      framings.push_back(path({member.name, "*"}));
    }
  }
  // The members of an object are rows if they are alike, as in `{"4453": -2, "12": 0}`.
  const auto alike = items.empty() ? 0 : std::ranges::count(items, items[0].kind, &Cell::kind);
  if (value.is_list() || (2 * alike > std::ssize(items) && wanted == items.end()))
    framings.push_back(path({"*"}));
  if (framings.empty()) framings.push_back({start.format});
  return framings;
}

/// Finds the first row of a text, and any header above it.
class TextHead {
 public:
  TextHead(Input& input, const ReadOptions& options)
      : input_(input),
        options_(options),
        cells_(options.dialect.board.cells()),
        // A tab is less likely to be part of a cell than a comma is.
        delimiters_(options.delimiter ? std::string(1, *options.delimiter) : "\t;,| ") {}

  Framings list(std::size_t& first_row) {
    find_first_row();
    const bool is_lines =
        options_.format == InputFormat::kLines || options_.format == InputFormat::kGrid;
    const bool is_table = !is_lines && options_.asks_for_table();
    Framings framings;
    if (named_ && !(is_lines && named_->is_table())) framings.push_back(*named_);
    for (const Line& title :
         is_lines || (named_ && named_->is_table()) ? std::vector<Line>() : above_)
      add_header(title, is_table, framings);
    if (framings.empty()) first_row = above_.size() + 1;
    if (!framings.empty() && framings.back().is_table()) return framings;
    if (!is_table) add_lines(framings);
    for (const char delimiter : is_lines || options_.has_header == true ? "" : delimiters_) {
      Names names = names_in(first_.text, delimiter);
      for (std::size_t column = 0; column < names.size(); ++column)
        names[column] = fmt::format("column_{}", column + 1);
      const bool are_moves = delimiter == ' ' && options_.column == "1" && !options_.delimiter &&
                             is_position(first_.text, true);
      if (names.size() >= 2 && !are_moves)
        framings.push_back({InputFormat::kTable, 0, delimiter, names});
    }
    if (framings.empty())
      framings.push_back({InputFormat::kTable, 0, delimiters_[0], {"column_1"}});
    return framings;
  }

 private:
  struct Line {
    std::uint64_t number = 0;
    std::string text;
  };

  static Names names_in(std::string_view line, char delimiter) {
    return split_cells(delimiter == ' ' ? content_of(line) : line, delimiter).value_or(Names());
  }
  [[nodiscard]] bool is_position(std::string_view text, bool is_line) const {
    return Trial(cell("", is_line ? content_of(text) : text), is_line, options_).fits_all();
  }

  void find_first_row() {
    LineSource& lines = input_.lines;
    lines.restart(true);
    std::size_t marked_lines = 0;
    while (above_.size() < kMostTitleLines && lines.line_number() < kMostPassedLines &&
           lines.bytes_taken() < kMostSkippedBytes) {
      const auto seen = lines.take_line();
      if (!seen) break;
      // With a space after its mark, a line is neither a header nor the first row.
      if (is_blank_line(*seen) ||
          (starts_like_comment(*seen) && seen->find_first_not_of("\"#/") == seen->find(' ')))
        continue;
      if (starts_like_comment(*seen) && ++marked_lines > kMostTitleLines) continue;
      const Line line{lines.line_number(), std::string(seen->substr(0, kLongestLine))};
      const bool must_be_header = options_.has_header == true && above_.empty() && !named_;
      auto header = options_.has_header == false ? std::nullopt : named_header(line);
      if (!must_be_header && (named_ || !header) && is_row(line.text)) {
        first_ = line;
        return;
      }
      if (header && (!named_ || header->names.size() >= named_->names.size())) {
        named_ = std::move(header);
      } else if (!starts_like_comment(line.text) || std::ssize(line.text) > cells_) {
        above_.push_back(line);
      }
    }
    if (above_.empty()) return;
    first_ = above_.back();
    // A wide table may have no rows.
    if (std::ssize(split(first_.text, "\t;,")) < cells_) above_.pop_back();
  }

  /// On a pipe, what cannot be a title must be answered at once, even if it is refused.
  [[nodiscard]] bool is_row(const std::string& line) const {
    const Board board = options_.dialect.board;
    if (options_.has_header == false || all_digits(line) || is_position(line, true) ||
        may_start_grid(line, board.width()))
      return true;
    std::size_t most_cells = 0;
    for (const char delimiter : delimiters_) {
      const Names cells = names_in(line, delimiter);
      most_cells = std::max(most_cells, cells.size());
      if (std::ssize(cells) >= cells_ &&
          2 * std::set(cells.begin(), cells.end()).size() < cells.size() && !cells[1].empty())
        return true;
      // Names such as `age` are legal moves, so letters count only if there are many.
      const auto is_plainly_position = [&](const std::string& text) {
        return text.size() > (is_letter(text[0]) ? 7U : 2U) && is_position(text, false);
      };
      const bool is_prose = delimiter == ' ' && !cells.empty() && !is_digit(cells[0][0]);
      if (!is_prose && std::ranges::any_of(cells, is_plainly_position)) return true;
    }
    if (starts_like_comment(line) || std::cmp_greater_equal(most_cells, cells_)) return false;
    if (std::ranges::none_of(line, is_letter)) return true;
    const bool is_capitalised = line[0] != to_lower(line[0]) && line[1] == to_lower(line[1]);
    return !input_.stored && most_cells == 1 && !is_capitalised;
  }

  /// A header that has the given name, or a usual one.
  [[nodiscard]] std::optional<Framing> named_header(const Line& line) const {
    const bool is_given = !options_.column.empty() && !all_digits(options_.column);
    const auto is_wanted = [&](const std::string& name) {
      return is_given ? is_same_name(name, options_.column) : role_of(name) == Role::kPosition;
    };
    std::optional<Framing> widest;
    for (const char delimiter : delimiters_) {
      Names names = names_in(line.text, delimiter);
      // Words between spaces are mostly a title, but for the likes of `moves score nodes`.
      const bool is_spaced = delimiter == ' ' && !options_.delimiter;
      if (is_spaced && (widest || names.size() < 2 || role_of(names[1]) != Role::kScore)) continue;
      const bool is_heading = names.size() == 1 && role_of(names[0]) == Role::kHeading;
      if ((!is_heading && std::ranges::none_of(names, is_wanted)) ||
          (widest && names.size() <= widest->names.size()))
        continue;
      // Under a lone heading, or `moves score`, separators may belong to the moves.
      const bool is_lines = names.size() == 1 || (is_spaced && names.size() == 2);
      widest = {is_lines ? InputFormat::kLines : InputFormat::kTable, line.number, delimiter,
                std::move(names)};
    }
    return widest;
  }

  /// Other names are a header if they are as many as the first row's cells, and look like names.
  void add_header(const Line& title, bool is_table, Framings& framings) const {
    for (const char delimiter : delimiters_) {
      const Names names = names_in(title.text, delimiter);
      const bool is_wide = std::ssize(names) >= cells_;
      const auto is_number = [](const std::string& name) { return is_digit(name[0]); };
      const bool has_data = 2 * std::set(names.begin(), names.end()).size() <= names.size() ||
                            (!is_wide && std::ranges::any_of(names, is_number));
      if (names.size() >= 2 && names.size() == names_in(first_.text, delimiter).size() &&
          (delimiter != ' ' || is_wide || is_table) && (!has_data || options_.has_header))
        framings.push_back({InputFormat::kTable, title.number, delimiter, names});
    }
    const bool is_word = std::ranges::all_of(
        title.text, [](char c) { return is_letter(c) || c == '_' || c == ' '; });
    if (title.number == above_.back().number &&
        (options_.has_header || (is_word && first_.text.find("pos=") != kNoPlace)))
      framings.push_back({InputFormat::kLines, title.number});
  }

  void add_lines(Framings& framings) const {
    const Board board = options_.dialect.board;
    const bool is_given = options_.format == InputFormat::kGrid;
    // Whoever sends a line of moves waits for the answer, so there is no looking past it.
    const bool awaits_answer =
        !input_.stored && !is_given &&
        stones_in_text(content_of(first_.text), Notation::kMoves, options_.dialect) >= 0;
    Framings later(is_given ? 0 : 1);
    // An array that is stored column by column prints with a line for each column.
    for (const int length : {board.width(), board.height()}) {
      const bool is_likely = is_given || may_start_grid(first_.text, length) ||
                             (length == board.width() && is_mistyped_top_row(first_.text, length));
      const Framing grids{
          .format = InputFormat::kGrid, .grid_height = cells_ / length, .grid_width = length};
      if (options_.format != InputFormat::kLines && !awaits_answer && (is_likely || input_.stored))
        (is_likely ? framings : later).push_back(grids);
    }
    framings.insert(framings.end(), later.begin(), later.end());
  }

  Input& input_;
  const ReadOptions& options_;
  int cells_;
  std::string delimiters_;
  std::optional<Framing> named_;
  std::vector<Line> above_;
  Line first_;
};

}  // namespace

std::vector<Framing> list_framings(Input& input, const ReadOptions& options,
                                   std::size_t& first_row) {
  const FileStart start = look_at_start(input, options.format);
  if (start.format == InputFormat::kNumPy) return array_framings(start.arrays, options);
  if (start.format == InputFormat::kArff) return {{start.format}};
  if (start.format == InputFormat::kLines) return TextHead(input, options).list(first_row);
  Framings framings = json_framings(start, options);
  // Python prints the rows of a board as lists, each on its line.
  if (start.format == InputFormat::kJsonLines && options.format == InputFormat::kAuto &&
      may_start_grid(start.first_line, options.dialect.board.width())) {
    const Framing as_text = TextHead(input, options).list(first_row)[0];
    if (as_text.format == InputFormat::kGrid) framings.insert(framings.begin(), as_text);
  }
  return framings;
}

}  // namespace fourfold::core
