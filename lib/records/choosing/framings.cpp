#include <algorithm>
#include <numeric>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "records/choosing/trial.hpp"
#include "streams/csv.hpp"
#include "streams/json.hpp"

namespace fourfold::core {
namespace {

using Framings = std::vector<Framing>;
using Names = std::vector<std::string>;

constexpr std::size_t kMostTitleLines = 30;

void refuse_other_formats(std::string_view line) {
  for (const auto& [signature, refusal] :
       std::initializer_list<std::pair<std::string_view, const char*>>{
           {"PAR1\x15",
            "this is Parquet; convert it, as with pandas.read_parquet(FILE).to_csv(OUT)"},
           {"\xd0\xcf\x11\xe0",
            "this is an Excel workbook; save it as CSV, with the moves as text"},
           {"\x89HDF", "this is HDF5; save its array with numpy.save"},
           {"\xfd\x37zXZ", "this is compressed with xz; unpack it with xz -d"},
           {"BZh9", "this is compressed with bzip2; unpack it with bzip2 -d"},
           {"\x80", "this is a pickle, which is never loaded; save its array with numpy.save"}}) {
    if (line.starts_with(signature)) throw InputError(refusal);
  }
  if (line.substr(0, 64).find('\0') != kNoPlace)
    throw InputError("this is not text, or it is UTF-16 with no byte-order mark; save it as UTF-8");
}

/// The rows are counted by the first axes of the likeliest array that can hold positions.
Framings array_framings(std::vector<ArrayShape> arrays, const ReadOptions& options) {
  const auto size_from = [](const ArrayShape& array, std::size_t axis) {
    return std::accumulate(array.axes.begin() + static_cast<std::ptrdiff_t>(axis), array.axes.end(),
                           std::uint64_t{1}, std::multiplies());
  };
  const auto merit = [&](const ArrayShape& array) {
    return std::tuple(is_same_name(array.name, options.column),
                      role_of(array.name) == Role::kPosition, !array.fault,
                      array.is_text && array.axes.size() == 1, size_from(array, 0));
  };
  std::stable_sort(arrays.begin(), arrays.end(),
                   [&](auto& one, auto& other) { return merit(one) > merit(other); });
  for (const ArrayShape& array : arrays) {
    // Pickled notes beside the boards do no harm, unless the answer needs them.
    if (array.fault && (&array == arrays.data() || role_of(array.name) != Role::kNone))
      throw InputError(*array.fault);
  }
  const std::uint64_t cells = options.dialect.board.cells();
  Framings framings;
  for (const ArrayShape& array : arrays) {
    std::uint64_t rows = 1;
    for (std::size_t axis = 0; axis <= array.axes.size() && !array.fault; ++axis) {
      const std::uint64_t size = size_from(array, axis);
      const bool are_numbers =
          &array == arrays.data() &&
          (options.layout.notation >= Notation::kBitboards || std::get<1>(merit(array)));
      if ((size > 0 && size % cells == 0 && size <= 3 * cells) ||
          (size == 1 && array.axes.size() <= 1 && (array.is_text || are_numbers)))
        framings.push_back({.format = InputFormat::kNumPy, .array_rows = rows});
      if (axis < array.axes.size()) rows *= array.axes[axis];
    }
    if (!framings.empty()) return framings;
  }
  throw InputError(fmt::format("an array of shape ({}) holds no {} boards",
                               fmt::join(arrays[0].axes, ", "), options.dialect.board.name()),
                   kOtherBoardSize);
}

/// The first value of the file, if that is JSON.
std::optional<ParsedJson> look_at_first_value(LineSource& lines, const ReadOptions& options) {
  const auto [first, start] = byte_after(lines, 0, " \t");
  const bool is_given =
      options.format == InputFormat::kJson || options.format == InputFormat::kJsonLines;
  if (!is_given && (options.format != InputFormat::kAuto || (first != '{' && first != '[')))
    return std::nullopt;
  ParsedJson parsed = look_at_json(lines, start, options.format == InputFormat::kJsonLines);
  // NumPy prints arrays without commas, and a list of moves may have a score after it.
  const char inner = byte_after(lines, start, "[ \t\r\n").first;
  const bool is_json =
      parsed.fault == ParsedJson::Fault::kNone
          ? std::string_view("\r\n;,\0", 5).find(byte_after(lines, parsed.end, " \t").first) !=
                kNoPlace
          : parsed.fault != ParsedJson::Fault::kInvalid;
  return is_given || is_json || inner == '{' || inner == '"' ? std::optional(std::move(parsed))
                                                             : std::nullopt;
}

Framings json_framings(const ParsedJson& first, bool is_one_line, const ReadOptions& options) {
  const Cell& value = first.value;
  const bool is_by_lines = options.format == InputFormat::kJsonLines ||
                           (is_one_line && options.format != InputFormat::kJson);
  Framings framings;
  const auto add = [&](Names path, const std::string& key = "") {
    framings.push_back(
        {.format = is_by_lines && path.empty() ? InputFormat::kJsonLines : InputFormat::kJson,
         .path = std::move(path),
         .needed_key = key});
  };
  const auto steps = split(options.column, ".");
  if (const auto star = std::find(steps.rbegin(), steps.rend(), "*"); star != steps.rend()) {
    add({steps.begin(), star.base()});
    return framings;
  }
  const auto is_wanted = [&](const Cell& member) {
    return steps.empty() ? role_of(member.name) == Role::kPosition
                         : is_same_name(member.name, steps[0]) || member.name == options.column;
  };
  // A list of words, or of numbers on lines of their own, has a position in each.
  const bool has_rows =
      value.is_list() && (value.items.empty() || !is_one_line || value.items[0].is_text());
  const bool is_one_row =
      std::any_of(value.items.begin(), value.items.end(),
                  [&](const Cell& member) { return is_wanted(member) && member.is_scalar(); });
  if (is_one_row) {
    add({});
    return framings;
  }
  const bool is_whole = first.fault != ParsedJson::Fault::kTooLong;
  if (is_whole && (!has_rows || Trial(options.layout, {CellRow{.cells = {cell("value", value)}}},
                                      options.dialect.board)
                                        .boards > 0))
    add({});
  for (const Cell& member : value.is_object() ? std::span(value.items) : std::span<const Cell>()) {
    const Cell* item = member.items.empty() ? nullptr : member.items.data();
    if (item == nullptr || framings.size() > 20) continue;
    const auto key = std::find_if(item->items.begin(), item->items.end(), is_wanted);
    if (member.name == "steps" && item->is_list()) {
      add({"steps", "*", "0",
           "observation"});  // In Kaggle's replays the first agent has the board.
    } else if (key != item->items.end() && !is_wanted(member) && member.is_list()) {
      add({"*", "*"}, key->name);
    } else if (is_wanted(member) || role_of(member.name) == Role::kHeading ||
               (std::ssize(item->items) >= options.dialect.board.cells() && item->is_object())) {
      // `moves` are those of one game.
      if (member.is_object() || member.name != "moves" || item->text.size() > 2 ||
          !item->is_scalar())
        add({member.name, "*"});
    }
  }
  // The members of an object are rows if they are alike, as in `{"4453": -2, "12": 0}`.
  const auto alike = std::count_if(value.items.begin(), value.items.end(), [&](const Cell& item) {
    return item.kind == value.items[0].kind;
  });
  if (value.is_list() || (2 * alike > std::ssize(value.items) &&
                          std::none_of(value.items.begin(), value.items.end(), is_wanted)))
    add({"*"});
  if (framings.empty()) add({});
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

  Framings list(std::size_t& rows_to_first) {
    find_first_row();
    rows_to_first = above_.size() + 1;
    const auto is_number = [](const std::optional<std::string>& name) {
      return name && !name->empty() && all_digits(*name);
    };
    const bool is_table = options_.format == InputFormat::kTable || !options_.column.empty() ||
                          options_.delimiter || options_.has_header ||
                          is_number(options_.layout.score_column);
    const bool is_lines =
        options_.format == InputFormat::kLines || options_.format == InputFormat::kGrid;
    Framings framings;
    if (named_) {
      rows_to_first = 1;
      framings.push_back(*named_);
      if (named_->format == InputFormat::kTable) return framings;
    }
    for (const Line& title : is_lines ? std::vector<Line>() : above_)
      add_header(title, is_table, framings);
    if (!framings.empty()) rows_to_first = 1;
    if (!framings.empty() && framings.back().is_table()) return framings;
    if (!is_table || is_lines) add_lines(framings);
    for (const char delimiter : is_lines || options_.has_header == true ? "" : delimiters_) {
      const std::size_t count = names_in(first_.text, delimiter).size();
      const bool is_spaced_moves = delimiter == ' ' && is_table && options_.column == "1" &&
                                   !options_.delimiter && is_position(first_.text, true);
      if (count < 2 || is_spaced_moves) continue;
      Framing& table = framings.emplace_back(Framing{InputFormat::kTable, 0, delimiter});
      while (table.names.size() < count)
        table.names.push_back(fmt::format("column_{}", table.names.size() + 1));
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
    return holds_position(cell("", is_line ? content_of(text) : text), is_line, options_);
  }

  void find_first_row() {
    LineSource& lines = input_.lines;
    while (above_.size() < kMostTitleLines && lines.line_number() < kMostPassedLines &&
           lines.bytes_taken() < kMostSkippedBytes) {
      const auto seen = lines.take_line();
      if (!seen) break;
      // With a space after its mark, a line is neither a header nor the first row.
      if (is_blank_line(*seen) ||
          (starts_like_comment(*seen) && seen->find_first_not_of("\"#/") == seen->find(' ')))
        continue;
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
    above_.pop_back();
  }

  /// On a pipe, what cannot be a title must be answered at once, even if it is refused.
  [[nodiscard]] bool is_row(const std::string& line) const {
    const BoardSize board = options_.dialect.board;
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
      if (!is_prose && std::any_of(cells.begin(), cells.end(), is_plainly_position)) return true;
    }
    if (starts_like_comment(line) || std::cmp_greater_equal(most_cells, cells_)) return false;
    if (std::none_of(line.begin(), line.end(), is_letter)) return true;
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
      if ((!is_heading && std::none_of(names.begin(), names.end(), is_wanted)) ||
          (widest && names.size() <= widest->names.size()))
        continue;
      // Under a lone heading, or `moves score`, separators may belong to the moves.
      const bool is_lines = names.size() == 1 || (is_spaced && names.size() == 2);
      widest = {is_lines ? InputFormat::kLines : InputFormat::kTable, line.number, delimiter,
                std::move(names)};
    }
    const bool is_barred =
        widest && widest->format == InputFormat::kTable && options_.format == InputFormat::kLines;
    return is_barred ? std::nullopt : widest;
  }

  /// Other names are a header if they are as many as the first row's cells, and look like names.
  void add_header(const Line& title, bool is_table, Framings& framings) const {
    for (const char delimiter : delimiters_) {
      const Names names = names_in(title.text, delimiter);
      const bool is_wide = std::ssize(names) >= cells_;
      const bool has_data =
          2 * std::set(names.begin(), names.end()).size() <= names.size() ||
          (!is_wide && std::any_of(names.begin(), names.end(),
                                   [](const auto& name) { return is_digit(name[0]); }));
      if (names.size() >= 2 && names.size() == names_in(first_.text, delimiter).size() &&
          (delimiter != ' ' || is_wide || is_table) && (!has_data || options_.has_header))
        framings.push_back({InputFormat::kTable, title.number, delimiter, names});
    }
    const bool is_word = std::all_of(title.text.begin(), title.text.end(),
                                     [](char c) { return is_letter(c) || c == '_' || c == ' '; });
    if (title.number == above_.back().number &&
        (options_.has_header || (is_word && first_.text.find("pos=") != kNoPlace)))
      framings.push_back({InputFormat::kLines, title.number});
  }

  /// An array that is stored column by column prints with a line for each column.
  void add_lines(Framings& framings) const {
    const BoardSize board = options_.dialect.board;
    const bool is_given = options_.format == InputFormat::kGrid;
    // Whoever sends a line of moves waits for the answer, so there is no looking past it.
    const bool awaits_answer = !input_.stored && !is_given && is_position(first_.text, true) &&
                               (options_.dialect.zero_based || first_.text.find('0') == kNoPlace ||
                                !std::any_of(first_.text.begin(), first_.text.end(), is_digit) ||
                                std::ssize(first_.text) >= cells_);
    Framings later;
    for (const int length : std::set{board.width(), board.height()}) {
      const bool is_likely =
          (is_given && length == board.width()) || may_start_grid(first_.text, length);
      if (options_.format == InputFormat::kLines || awaits_answer || (!is_likely && !input_.stored))
        continue;
      (is_likely ? framings : later)
          .push_back(
              {.format = InputFormat::kGrid, .grid_lines = cells_ / length, .line_length = length});
    }
    if (!is_given) framings.emplace_back();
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
                                   std::size_t& rows_to_first) {
  LineSource& lines = input.lines;
  lines.restart(true);
  rows_to_first = 1;
  if (auto arrays = list_arrays(input); !arrays.empty())
    return array_framings(std::move(arrays), options);
  if (options.format == InputFormat::kNumPy) throw InputError("this is not a NumPy file");

  auto line = lines.look(0);
  for (; line && (is_blank_line(*line) || starts_like_comment(*line) || line->starts_with('%'));
       line = lines.look(0)) {
    if (lines.line_number() > kMostPassedLines || lines.bytes_taken() > kMostSkippedBytes)
      return {Framing()};
    // A table whose rows all start like comments shows itself by its first.
    if (starts_like_comment(*line) && line->find(',') < line->find(' ')) break;
    lines.skip(1);
  }
  refuse_other_formats(line.value_or(""));
  if (line && to_lower(trim(*line).substr(0, 9)) == "@relation") return {{InputFormat::kArff}};
  Framings framings;
  if (const auto first = line ? look_at_first_value(lines, options) : std::nullopt) {
    const bool is_one_line =
        first->fault == ParsedJson::Fault::kNone &&
        lines.available().substr(0, first->end).find_first_of("\r\n") == kNoPlace;
    framings = json_framings(*first, is_one_line, options);
    // Python prints the rows of a board as lists, each on its line.
    const bool may_be_grid =
        is_one_line && options.format == InputFormat::kAuto && input.stored &&
        may_start_grid(lines.look(0).value_or(""), options.dialect.board.width());
    if (!may_be_grid) return framings;
  }
  lines.restart(true);
  const Framings of_text = TextHead(input, options).list(rows_to_first);
  framings.insert(framings.end(), of_text.begin(), of_text.end());
  return framings;
}

std::string describe_framing(const Framing& framing) {
  constexpr std::array kNames{"",     "lines",      "drawn grids",  "a table",
                              "JSON", "JSON Lines", "NumPy arrays", "ARFF"};
  return framing.is_headerless() ? "a headerless table"
                                 : kNames.at(static_cast<std::size_t>(framing.format));
}

}  // namespace fourfold::core
