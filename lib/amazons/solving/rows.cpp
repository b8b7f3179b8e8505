#include "amazons/solving/rows.hpp"

#include "amazons/notation/move_text.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/jobs/row_runner.hpp"

namespace fourfold::core::amazons {
namespace {

constexpr std::array<std::string_view, 7> kFieldNames{"source", "position", "mover",  "move",
                                                      "nodes",  "micros",   "outcome"};

std::string_view name_of(Field field) { return kFieldNames.at(static_cast<std::size_t>(field)); }

/// Empty where it is unknown or does not exist.
std::string text_of(Field field, const SolvedRow& row) {
  const State& state = row.entry.state;
  if (field == Field::kSource) return fmt::format("{}:{}", row.source, row.entry.line);
  if (!row.entry.error.empty()) return "";
  switch (field) {
    case Field::kPosition: return format_line_grid(state);
    case Field::kMover: return to_lower(name_of(state.mover()));
    case Field::kMove: return row.move ? format_move(*row.move, state.size()) : "";
    case Field::kNodes: return std::to_string(row.nodes);
    case Field::kMicros: return fmt::format("{:.0f}", row.seconds * 1e6);
    default: return !row.wins ? "" : *row.wins ? "win" : "loss";
  }
}

}  // namespace

std::vector<Field> parse_fields(std::string_view list) {
  std::vector<Field> fields;
  for (const std::string_view name : split(list, ", ")) {
    const auto* const found =
        std::find(kFieldNames.begin(), kFieldNames.end(), name == "best" ? "move" : name);
    if (found == kFieldNames.end())
      throw InputError(
          fmt::format("{} is not one of: {}", quote(name), fmt::join(kFieldNames, ", ")));
    const auto field = static_cast<Field>(found - kFieldNames.begin());
    if (std::count(fields.begin(), fields.end(), field) > 0)
      throw InputError(quote(name) + " is named twice");
    if (field != Field::kOutcome) fields.push_back(field);
  }
  fields.push_back(Field::kOutcome);
  return fields;
}

std::vector<Cell> cells_of(const SolvedRow& row, const std::vector<Field>& fields,
                           bool is_unknown) {
  std::vector<Cell> cells;
  for (const Field field : fields) {
    const bool is_any = is_unknown && field >= Field::kMove && row.entry.error.empty();
    const std::string text = is_any ? std::string(kAnyValue) : printable(text_of(field, row));
    const bool is_number = is_any || field == Field::kNodes || field == Field::kMicros;
    cells.push_back({text.empty() ? Cell::Kind::kNull
                     : is_number  ? Cell::Kind::kNumber
                                  : Cell::Kind::kText,
                     std::string(name_of(field)),
                     !text.empty()       ? text
                     : row.wins == false ? "-"
                                         : "?"});
  }
  return cells;
}

}  // namespace fourfold::core::amazons
