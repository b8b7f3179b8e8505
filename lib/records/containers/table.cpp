// The rows of CSV and its relatives, and of ARFF.

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "notation/characters.hpp"
#include "records/containers/table_head.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kMostLinesInRow = 100;

void limit_columns(std::size_t count) {
  if (count > kMostColumns)
    throw InputError(fmt::format("the table has more than {} columns", kMostColumns));
}

void fill_row(Cells cells, const Cells& names, RawRecord& record) {
  const std::size_t given = cells.size();
  while (cells.size() > names.size() && cells.back().empty()) cells.pop_back();
  if (cells.size() > names.size())
    record.error = fmt::format("the row has {} cells, but the header has {}", given, names.size());
  cells.resize(names.size());
  record.form = RawRecord::Form::kRow;
  record.extras.reserve(names.size());
  for (std::size_t column = 0; column < names.size(); ++column)
    record.extras.push_back({names[column], std::move(cells[column])});
}

class DelimitedRows final : public Container {
 public:
  DelimitedRows(ContentLines& input, TableHead head) : input_(input), head_(std::move(head)) {}

  bool next(RawRecord& record) override {
    while (const auto line = input_.look(head_.delimiter, head_.names.size())) {
      Cells cells = input_.start(record, *line) ? read_row(*line, record) : Cells();
      if (cells == head_.names) continue;  // Files were joined end to end.
      fill_row(std::move(cells), head_.names, record);
      return true;
    }
    return false;
  }

  [[nodiscard]] std::string name() const override {
    return head_.lines > 0 ? "a table" : "a headerless table";
  }

 private:
  /// A quoted cell may go on over more lines. If it never ends, only its first line is refused.
  Cells read_row(std::string_view first, RawRecord& record) {
    std::string row = head_.delimiter == ' ' ? content_of(first) : std::string(first);
    auto cells = split_cells(row, head_.delimiter);
    std::size_t lines = 1;
    for (; !cells && lines < kMostLinesInRow; ++lines) {
      const auto line = input_.all().look(lines);
      if (!line) break;
      row.append("\n").append(*line);
      if (line->find('"') != kNoPlace) cells = split_cells(row, head_.delimiter);
    }
    if (!cells) record.error = "a quote is never closed";
    input_.all().skip(cells ? lines : 1);
    return std::move(cells).value_or(Cells());
  }

  ContentLines& input_;
  TableHead head_;
};

class ArffRows final : public Container {
 public:
  explicit ArffRows(ContentLines& input) : input_(input) {}

  bool next(RawRecord& record) override {
    while (const auto seen = input_.look(',', names_.size())) {
      if (seen->size() > kLongestLine) return !input_.start(record, *seen);
      const std::string line(trim(*seen));
      if (in_data_ && line[0] != '%') {
        input_.start(record, line);
        input_.all().skip(1);
        auto cells = line[0] == '{' ? sparse_cells(line) : cells_of(line);
        if (!cells) record.error = quote(line) + " is not a row of ARFF";
        fill_row(std::move(cells).value_or(Cells()), names_, record);
        return true;
      }
      input_.pass_over(line);
      if (to_lower(line).starts_with("@attribute"))
        add_attribute(trim(std::string_view(line).substr(10)));
      in_data_ = in_data_ || to_lower(line).starts_with("@data");
    }
    if (!in_data_) throw InputError("the ARFF header has no @data line");
    return false;
  }

  [[nodiscard]] std::string name() const override { return "ARFF"; }

 private:
  static std::optional<Cells> cells_of(std::string_view text) {
    return split_cells(text, ',', text.find('\'') < text.find('"') ? '\'' : '"');
  }

  void add_attribute(std::string_view text) {
    const bool is_quoted = text.starts_with('\'') || text.starts_with('"');
    const std::size_t end = is_quoted ? text.find(text[0], 1) : text.find_first_of(" \t{");
    names_.emplace_back(is_quoted ? text.substr(1, end - 1) : text.substr(0, end));
    limit_columns(names_.size());
    // A sparse row leaves out 0, which for a list of names is the first of them.
    const std::size_t list = text.find('{', end);
    const auto values = list == kNoPlace
                            ? std::nullopt
                            : cells_of(text.substr(list + 1, text.rfind('}') - list - 1));
    defaults_.push_back(values && !values->empty() ? values->front() : "0");
  }

  /// `{0 x, 6 o}`.
  [[nodiscard]] std::optional<Cells> sparse_cells(std::string_view line) const {
    const auto entries =
        line.ends_with('}') ? cells_of(line.substr(1, line.size() - 2)) : std::nullopt;
    if (!entries) return std::nullopt;
    Cells cells = defaults_;
    for (const std::string_view entry : *entries) {
      const std::size_t gap = entry.find_first_of(" \t");
      const auto column = parse_number<std::size_t>(entry.substr(0, gap));
      const auto value = gap == kNoPlace ? std::nullopt : cells_of(entry.substr(gap));
      if (!column || *column >= cells.size() || !value || value->size() != 1) return std::nullopt;
      cells[*column] = value->front();
    }
    return cells;
  }

  ContentLines& input_;
  Cells names_;
  Cells defaults_;
  bool in_data_ = false;
};

}  // namespace

std::unique_ptr<Container> try_table(ContentLines& input, const ReadOptions& options) {
  auto line = input.all().look(0);
  for (; line && line->starts_with('%') && line->size() <= kLongestLine; line = input.look())
    input.pass_over(*line);
  if (line && to_lower(trim(*line)).starts_with("@relation"))
    return std::make_unique<ArffRows>(input);
  auto head = find_table_head(input, options);
  if (!head) return nullptr;
  limit_columns(head->names.size());
  input.all().skip(head->lines);
  // Under a lone heading, or `moves score`, separators may belong to the moves.
  const bool is_scored = head->delimiter == ' ' && head->lines > 0 && head->names.size() == 2 &&
                         to_lower(head->names[1]) == "score";
  if (head->lines > 0 && (head->names.size() == 1 || is_scored)) return open_lines(input, options);
  return std::make_unique<DelimitedRows>(input, std::move(*head));
}

}  // namespace fourfold::core
