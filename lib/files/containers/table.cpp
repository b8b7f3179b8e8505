// The rows of CSV and its relatives, and of ARFF.

#include <algorithm>

#include "files/containers/container.hpp"
#include "files/formats/csv.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/base/values.hpp"

namespace fourfold::core {
namespace {

using Texts = std::vector<std::string>;

constexpr std::size_t kMostLinesInRow = 100;

void fill_row(Texts texts, const Texts& names, CellRow& row) {
  if (names.size() > kMostColumns)
    throw InputError(fmt::format("the table has more than {} columns", kMostColumns));
  const std::size_t given = texts.size();
  while (texts.size() > names.size() && texts.back().empty()) texts.pop_back();
  if (texts.size() > names.size())
    row.error = fmt::format("the row has {} cells, but the header has {}", given, names.size());
  texts.resize(names.size());
  row.cells.resize(names.size());
  for (std::size_t column = 0; column < names.size(); ++column) {
    Cell& cell = row.cells[column];
    cell.kind = Cell::Kind::kText;
    if (cell.name != names[column]) cell.name = names[column];
    cell.text = std::move(texts[column]);
  }
}

class DelimitedRows final : public TextContainer {
 public:
  using TextContainer::TextContainer;

  bool next(CellRow& row) override {
    while (const auto line = lines_.look(0)) {
      const bool is_marked = starts_like_comment(*line);
      const std::size_t width =
          is_marked ? split_cells(*line, framing_.delimiter).value_or(Texts()).size() : 0;
      if (lines_.line_number() < framing_.header_line || is_blank_line(*line) ||
          (is_marked && (width < 2 || framing_.delimiter == ' '))) {
        pass_over(*line);
        continue;
      }
      // Prose has a space after its mark, and after its commas.
      const bool is_prose = is_marked && line->find_first_not_of("#/") == line->find(' ') &&
                            line->find(std::string{framing_.delimiter, ' '}) != kNoPlace;
      const bool may_be_comment = is_marked && (width != framing_.names.size() || is_prose);
      if (is_marked) count_as_passed(*line);
      start(row, may_be_comment ? CellRow::Kind::kPerhapsComment : CellRow::Kind::kCells,
            lines_.line_number() + 1, line->size());
      Texts texts = read_row(*line, row);
      if (texts == framing_.names) continue;  // Files were joined end to end.
      fill_row(std::move(texts), framing_.names, row);
      return true;
    }
    return false;
  }

 private:
  /// A quoted cell may go on over more lines. If it never ends, only its first line is refused.
  Texts read_row(std::string_view first, CellRow& row) {
    std::string text(!row.error.empty()          ? ""
                     : framing_.delimiter == ' ' ? content_of(first)
                                                 : first);
    auto cells = split_cells(text, framing_.delimiter);
    std::size_t lines = 1;
    for (; !cells && lines < kMostLinesInRow; ++lines) {
      const auto line = lines_.look(lines);
      if (!line) break;
      text.append("\n").append(*line);
      if (line->find('"') != kNoPlace) cells = split_cells(text, framing_.delimiter);
    }
    if (!cells) row.error = "a quote is never closed";
    lines_.skip(cells ? lines : 1);
    return std::move(cells).value_or(Texts());
  }
};

class ArffRows final : public TextContainer {
 public:
  using TextContainer::TextContainer;

  bool next(CellRow& row) override {
    while (const auto seen = lines_.take_line()) {
      const std::string_view line = trim(*seen);
      if (in_data_ && !is_blank_line(line) && line[0] != '%') {
        start(row,
              starts_like_comment(line) ? CellRow::Kind::kPerhapsComment : CellRow::Kind::kCells,
              lines_.line_number(), seen->size());
        auto cells = !row.error.empty() ? Texts()
                     : line[0] == '{'   ? sparse_cells(line)
                                        : cells_of(line);
        if (!cells) row.error = quote(line) + " is not a row of ARFF";
        fill_row(std::move(cells).value_or(Texts()), names_, row);
        return true;
      }
      count_as_passed(line);
      const std::string start = to_lower(line.substr(0, 10));
      if (start == "@attribute" && names_.size() <= kMostColumns)
        add_attribute(trim(line.substr(10)));
      in_data_ = in_data_ || start.starts_with("@data");
    }
    if (!in_data_) throw InputError("the ARFF header has no @data line");
    return false;
  }

 private:
  static std::optional<Texts> cells_of(std::string_view text) {
    return split_cells(text, ',', text.find('\'') < text.find('"') ? '\'' : '"');
  }

  void add_attribute(std::string_view text) {
    const bool is_quoted = text.starts_with('\'') || text.starts_with('"');
    const std::size_t end = is_quoted ? text.find(text[0], 1) : text.find_first_of(" \t{");
    names_.emplace_back(is_quoted ? text.substr(1, end - 1) : text.substr(0, end));
    // A sparse row leaves out 0, which for a list of names is the first of them.
    const std::size_t list = text.find('{', end);
    const auto values = list == kNoPlace
                            ? std::nullopt
                            : cells_of(text.substr(list + 1, text.rfind('}') - list - 1));
    defaults_.push_back(values ? values->front() : "0");
  }

  /// `{0 x, 6 o}`.
  [[nodiscard]] std::optional<Texts> sparse_cells(std::string_view line) const {
    if (!line.ends_with('}')) return std::nullopt;
    Texts cells = defaults_;
    for (const std::string_view spaced : split(trim(line.substr(1, line.size() - 2)), ",")) {
      const std::string_view entry = trim(spaced);
      const std::size_t gap = entry.find_first_of(" \t");
      const auto column = parse_number<std::size_t>(entry.substr(0, gap));
      const auto value = gap == kNoPlace ? std::nullopt : cells_of(entry.substr(gap));
      if (!column || *column >= cells.size() || !value) return std::nullopt;
      cells[*column] = value->front();
    }
    return cells;
  }

  Texts names_;
  Texts defaults_;
  bool in_data_ = false;
};

}  // namespace

std::unique_ptr<Container> open_table(Input& input, const Framing& framing) {
  if (framing.format == InputFormat::kArff) return std::make_unique<ArffRows>(input, framing);
  return std::make_unique<DelimitedRows>(input, framing);
}

}  // namespace fourfold::core
