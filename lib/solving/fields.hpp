#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "files/records/record.hpp"
#include "solving/answer.hpp"

namespace fourfold::core {

enum class Field {
  kPosition,
  kScore,
  kOutcome,
  kPliesLeft,
  kBest,
  kLine,
  kMoves,
  kLower,
  kUpper,
  kEstimate,
  kNodes,
  kMicros,
  kKey,
  kBasis,
};

constexpr Cause kFieldNeedsDistances{"field needs distances"};

/// The score of a column that cannot be played.
constexpr int kNoMove = -1000;

std::string_view name_of(Field field);

/// Reads a list such as `position,score`. Throws InputError.
std::vector<Field> parse_fields(std::string_view list);

/// Sets what the question must find out for the fields. Throws InputError if a weak one cannot.
void ask_for(const std::vector<Field>& fields, Question& question);

/// `4`, or the bounds `-3..5`, or the estimate `~4`.
std::string format_value(const Value& value);

/// Bounds and estimates are null, so that they never pass for a score. In text they show as they
/// are, and so do `?` for what is not known and `-` for what does not exist.
Cell cell_of(Field field, const Record& record, const Answer& answer, bool zero_based);

}  // namespace fourfold::core
