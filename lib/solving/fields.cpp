#include "solving/fields.hpp"

#include <algorithm>
#include <array>

#include "game/notation/moves.hpp"
#include "game/notation/outcome.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/parsing.hpp"

namespace fourfold::core {
namespace {

constexpr std::array<std::string_view, 14> kNames{
    "position", "score", "outcome",  "plies_left", "best",   "pv",  "moves",
    "lower",    "upper", "estimate", "nodes",      "micros", "key", "basis"};

/// Past this, many readers of JSON and CSV would round a number.
constexpr int kBitsOfExactNumbers = 53;

Cell known(const auto& value) { return cell("", value); }
Cell unknown() { return {.text = "?"}; }
Cell none() { return {.text = "-"}; }

Cell score_cell(const Value& value) {
  return {value.is_exact() ? Cell::Kind::kNumber : Cell::Kind::kNull, {}, format_value(value)};
}

}  // namespace

std::string_view name_of(Field field) { return kNames.at(static_cast<std::size_t>(field)); }

std::vector<Field> parse_fields(std::string_view list) {
  std::vector<Field> fields;
  for (const std::string_view name : split(list, ", ")) {
    const auto field = static_cast<Field>(parse_name(name, kNames));
    if (std::count(fields.begin(), fields.end(), field) > 0)
      throw InputError(quote(name) + " is named twice");
    fields.push_back(field);
  }
  if (fields.empty()) throw InputError("no field is named");
  return fields;
}

void ask_for(const std::vector<Field>& fields, Question& question) {
  question.wants_score = std::any_of(fields.begin(), fields.end(), [](Field field) {
    return field >= Field::kScore && field <= Field::kEstimate && field != Field::kBest;
  });
  for (const Field field : fields) {
    if (question.query.weak && (field == Field::kPliesLeft || field == Field::kLine)) {
      throw InputError(
          fmt::format("the field {} needs distances, which a weak search does not find",
                      name_of(field)),
          kFieldNeedsDistances);
    }
    question.wants_moves = question.wants_moves || field == Field::kMoves;
    question.wants_best = question.wants_best || field == Field::kBest || field == Field::kBasis;
    question.wants_line = question.wants_line || field == Field::kLine;
  }
}

std::string format_value(const Value& value) {
  if (value.is_exact()) return std::to_string(value.bounds.lower);
  if (value.estimate) return fmt::format("~{}", *value.estimate);
  return fmt::format("{}..{}", value.bounds.lower, value.bounds.upper);
}

Cell cell_of(Field field, const Record& record, const Answer& answer, bool zero_based) {
  const Bounds bounds = answer.value.bounds;
  const Position& position = record.position;
  switch (field) {
    case Field::kPosition:
      if (!record.error.empty() || !record.is_move_list || record.zero_based == zero_based)
        return known(record.text);
      return known(format_moves(record.moves().value(), position.board(), zero_based));
    case Field::kScore: return score_cell(answer.value);
    case Field::kOutcome:
      return bounds.weak().is_exact() ? known(outcome_name(bounds.lower)) : unknown();
    case Field::kPliesLeft:
      return bounds.is_exact() ? known(plies_left(position, bounds.lower)) : unknown();
    case Field::kBest:
      if (position.is_over()) return none();
      return answer.best ? known(*answer.best + (zero_based ? 0 : 1)) : unknown();
    case Field::kLine:
      if (position.is_over()) return none();
      return answer.line ? known(format_moves(*answer.line, position.board(), zero_based))
                         : unknown();
    case Field::kMoves:
      return list_of(answer.moves, [](const std::optional<Value>& move) {
        return move ? score_cell(*move) : known(kNoMove);
      });
    case Field::kLower: return known(bounds.lower);
    case Field::kUpper: return known(bounds.upper);
    case Field::kEstimate: return answer.value.estimate ? known(*answer.value.estimate) : none();
    case Field::kNodes: return known(answer.nodes);
    case Field::kMicros: return known(static_cast<std::uint64_t>(answer.seconds * 1e6));
    case Field::kKey:
      return {
          position.board().bits() <= kBitsOfExactNumbers ? Cell::Kind::kNumber : Cell::Kind::kText,
          {},
          fmt::to_string(position.folded_key())};
    case Field::kBasis:
      if (!answer.best) return none();
      return known(name_of(
          answer.basis.value_or(answer.value.is_exact() ? Basis::kProven : Basis::kEvaluated)));
  }
  return {};
}

}  // namespace fourfold::core
