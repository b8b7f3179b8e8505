#include "solving/row_format.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "records/cells.hpp"

namespace fourfold {
namespace {

using Kind = Cell::Kind;
using Names = std::vector<std::string>;

/// Adds one of the user's columns to `names`, renamed if one of ours or an earlier one has its
/// name.
const std::string& add_extra_name(Names& names, std::string name) {
  const auto is_same = [&](const std::string& other) { return to_lower(other) == to_lower(name); };
  while (to_lower(name) == "error" || std::any_of(names.begin(), names.end(), is_same))
    name.insert(0, "input_");
  return names.emplace_back(std::move(name));
}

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
  CsvFormat(std::vector<Field> chosen, Board board, bool zero_based)
      : FieldFormat(std::move(chosen)) {
    for (const Field field : fields()) {
      for (int column = 0; field == Field::kMoves && column < board.width(); ++column) {
        names_.push_back(fmt::format("move_{}", column + (zero_based ? 0 : 1)));
      }
      if (field != Field::kMoves) names_.emplace_back(name_of(field));
    }
  }

  std::string begin(const RawRecord* first) override {
    for (const Extra& extra : first != nullptr ? first->extras : std::vector<Extra>()) {
      extra_names_.push_back(extra.name);
      add_extra_name(names_, extra.name);
    }
    std::string header;
    for (const std::string& name : names_) header += csv_cell(name) + ',';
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
    for (std::size_t column = 0; column < extra_names_.size(); ++column) {
      if (const Extra* extra = find_extra(row.raw.extras, column)) out += csv_cell(extra->value);
      out += ',';
    }
    if (!row.record.error.empty()) out += csv_cell(error_of(row));
    out += '\n';
  }

  [[nodiscard]] std::optional<std::string> homeless_extra(const RawRecord& raw) const override {
    for (const Extra& extra : raw.extras) {
      if (std::find(extra_names_.begin(), extra_names_.end(), extra.name) == extra_names_.end())
        return extra.name;
    }
    return std::nullopt;
  }

 private:
  /// By place where that has the right name, since a table may use a name twice.
  [[nodiscard]] const Extra* find_extra(const std::vector<Extra>& extras,
                                        std::size_t column) const {
    const auto has_name = [&](const Extra& extra) { return extra.name == extra_names_[column]; };
    if (column < extras.size() && has_name(extras[column])) return &extras[column];
    const auto found = std::find_if(extras.begin(), extras.end(), has_name);
    return found == extras.end() ? nullptr : &*found;
  }

  Names names_;
  Names extra_names_;
};

class JsonLinesFormat final : public FieldFormat {
 public:
  using FieldFormat::FieldFormat;

  void format(const Row& row, std::string& out) const override {
    Names names;
    out += '{';
    for (const Field field : fields()) {
      out += fmt::format("\"{}\":{}", names.emplace_back(name_of(field)),
                         field == Field::kMoves ? "[" : "");
      for_each_cell(field, row, [&](const Cell& cell) {
        out += cell.kind == Kind::kNumber ? cell.text
               : cell.kind == Kind::kText ? json_string(cell.text)
                                          : "null";
        out += ',';
      });
      if (field == Field::kMoves) out.insert(out.size() - 1, "]");
    }
    for (const Extra& extra : row.raw.extras) {
      out += json_string(add_extra_name(names, extra.name)) + ':';
      out += (extra.is_json ? extra.value : json_string(extra.value)) + ',';
    }
    if (!row.record.error.empty()) out += "\"error\":" + json_string(error_of(row)) + ',';
    out.back() = '}';
    out += '\n';
  }
};

}  // namespace

std::unique_ptr<RowFormat> make_row_format(OutputFormat format, std::vector<Field> fields,
                                           Board board, bool zero_based) {
  switch (format) {
    case OutputFormat::kCsv:
      return std::make_unique<CsvFormat>(std::move(fields), board, zero_based);
    case OutputFormat::kJsonLines: return std::make_unique<JsonLinesFormat>(std::move(fields));
    default: return std::make_unique<TextFormat>(std::move(fields));
  }
}

}  // namespace fourfold
