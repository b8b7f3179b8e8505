#include "solving/row_format.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "streams/quoting.hpp"

namespace fourfold::core {
namespace {

using Kind = Cell::Kind;
using Names = std::vector<std::string>;

/// The names in one row of output, which differ in more than their case.
class UniqueNames {
 public:
  /// The name, changed if one of ours or an earlier one is the same.
  std::string add(const std::string& name) {
    std::string unique = name;
    if (taken_.contains(to_lower(unique))) unique.insert(0, "input_");
    while (!taken_.insert(to_lower(unique)).second)
      unique = fmt::format("input_{}_{}", name, ++number_);
    return unique;
  }

 private:
  std::set<std::string> taken_{"error"};
  std::size_t number_ = 1;
};

class FieldFormat : public RowFormat {
 public:
  explicit FieldFormat(std::vector<Field> fields) : fields_(std::move(fields)) {}

 protected:
  [[nodiscard]] const std::vector<Field>& fields() const { return fields_; }

  /// Calls `visit` for the field's one cell, or each column's. A refused row has only its position.
  template <class Visit>
  static void for_each_cell(Field field, const Row& row, const Visit& visit) {
    const Dialect& dialect = row.source->dialect;
    const bool refused = !row.record.error.empty();
    if (field != Field::kMoves) {
      visit(refused && field != Field::kPosition
                ? Cell{}
                : cell_of(field, row.record, row.answer, dialect.zero_based));
      return;
    }
    for (int column = 0; column < dialect.board.width(); ++column) {
      visit(refused ? Cell{} : move_cell(row.answer.moves[column]));
    }
  }

  static std::string error_of(const Row& row) {
    return fmt::format("line {}: {}", row.raw.line, row.record.error);
  }

 private:
  std::vector<Field> fields_;
};

class TextFormat final : public FieldFormat {
 public:
  using FieldFormat::FieldFormat;

  void format(const Row& row, std::string& out) const override {
    if (!row.record.error.empty()) {
      out += "# " + error_of(row) + '\n';
      return;
    }
    for (const Field field : fields()) {
      for_each_cell(field, row, [&](const Cell& cell) {
        out += cell.kind == Kind::kUnknown ? "?"
               : cell.kind == Kind::kNone  ? std::string_view("-")
                                           : cell.text;
        out += ' ';
      });
    }
    out.back() = '\n';
  }
};

/// The user's columns are those of the first record.
class CsvFormat final : public FieldFormat {
 public:
  CsvFormat(std::vector<Field> chosen, BoardSize board, bool zero_based)
      : FieldFormat(std::move(chosen)) {
    for (const Field field : fields()) {
      for (int column = 0; field == Field::kMoves && column < board.width(); ++column) {
        names_.push_back(fmt::format("move_{}", column + (zero_based ? 0 : 1)));
      }
      if (field != Field::kMoves) names_.emplace_back(name_of(field));
    }
  }

  std::string begin(const RawRecord* first) override {
    UniqueNames unique;
    std::string header;
    for (const std::string& name : names_) header += unique.add(name) + ',';
    for (const Extra& extra : first != nullptr ? first->extras : std::vector<Extra>()) {
      columns_.try_emplace(extra.name, extra_names_.size());
      extra_names_.push_back(extra.name);
      header += csv_cell(unique.add(extra.name)) + ',';
    }
    return header + "error\n";
  }

  void format(const Row& row, std::string& out) const override {
    for (const Field field : fields()) {
      for_each_cell(field, row, [&](const Cell& cell) {
        if (cell.kind == Kind::kNumber) out += cell.text;
        if (cell.kind == Kind::kText) out += csv_cell(cell.text);
        out += ',';
      });
    }
    std::vector<const Extra*> by_column(extra_names_.size());
    for (std::size_t place = 0; place < row.raw.extras.size(); ++place) {
      if (const auto column = column_of(row.raw.extras, place))
        by_column[*column] = &row.raw.extras[place];
    }
    for (const Extra* extra : by_column)
      (out += extra != nullptr ? csv_cell(extra->value) : "") += ',';
    if (!row.record.error.empty()) out += csv_cell(error_of(row));
    out += '\n';
  }

  [[nodiscard]] std::optional<std::string> left_out(const RawRecord& raw) const override {
    for (std::size_t place = 0; place < raw.extras.size(); ++place) {
      if (!column_of(raw.extras, place))
        return quote(raw.extras[place].name) +
               " is left out, since the first row has no such column";
    }
    return std::nullopt;
  }

 private:
  /// By place where that has the right name, since a table may use a name twice.
  [[nodiscard]] std::optional<std::size_t> column_of(const std::vector<Extra>& extras,
                                                     std::size_t place) const {
    if (place < extra_names_.size() && extra_names_[place] == extras[place].name) return place;
    const auto found = columns_.find(extras[place].name);
    return found == columns_.end() ? std::nullopt : std::optional(found->second);
  }

  Names names_;
  Names extra_names_;
  std::map<std::string, std::size_t> columns_;
};

class JsonLinesFormat final : public FieldFormat {
 public:
  using FieldFormat::FieldFormat;

  void format(const Row& row, std::string& out) const override {
    UniqueNames names;
    out += '{';
    for (const Field field : fields()) {
      if (!row.raw.extras.empty()) names.add(std::string(name_of(field)));
      out += fmt::format("\"{}\":{}", name_of(field), field == Field::kMoves ? "[" : "");
      for_each_cell(field, row, [&](const Cell& cell) {
        out += cell.kind == Kind::kNumber ? cell.text
               : cell.kind == Kind::kText ? json_string(cell.text)
                                          : "null";
        out += ',';
      });
      if (field == Field::kMoves) out.insert(out.size() - 1, "]");
    }
    for (const Extra& extra : row.raw.extras) {
      out += json_string(names.add(extra.name)) + ':';
      out += (!extra.is_json        ? json_string(extra.value)
              : extra.value.empty() ? "null"
                                    : extra.value) +
             ',';
    }
    if (!row.record.error.empty()) out += "\"error\":" + json_string(error_of(row)) + ',';
    out.back() = '}';
    out += '\n';
  }
};

}  // namespace

std::unique_ptr<RowFormat> make_row_format(OutputFormat format, std::vector<Field> fields,
                                           BoardSize board, bool zero_based) {
  switch (format) {
    case OutputFormat::kCsv:
      return std::make_unique<CsvFormat>(std::move(fields), board, zero_based);
    case OutputFormat::kJsonLines: return std::make_unique<JsonLinesFormat>(std::move(fields));
    default: return std::make_unique<TextFormat>(std::move(fields));
  }
}

}  // namespace fourfold::core
