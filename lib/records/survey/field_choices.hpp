#pragma once

// Which fields of a table or object may hold the position, the score and the side to move.

#include "records/fields.hpp"
#include "records/read_options.hpp"

namespace fourfold::core {

struct FieldChoice {
  enum class Basis { kGiven, kUciNames, kNames, kContents };

  std::vector<FieldPlace> places;
  Basis basis = Basis::kNames;
};

using Sample = std::span<const RawRecord>;

/// The row whose fields stand for all; null if no row has fields.
const RawRecord* model_row(Sample sample, const ReadOptions& options);

/// The likeliest first. Those by contents are offered only if there are none by name. Throws
/// InputError if a table lacks the field that is given.
std::vector<FieldChoice> position_choices(Sample sample, const RawRecord& model,
                                          const ReadOptions& options);

/// Completes the layout's fields for the score and the side to move. The rows have given up their
/// position. Throws InputError if a given field is missing, or if several unnamed ones may be
/// scores.
void choose_other_fields(Sample rows, const RawRecord& model, FieldChoice::Basis basis,
                         Dialect& dialect);

/// Such as "no column is named 'x'; the columns are 'a, b'".
InputError missing_field(const std::string& wanted, const RawRecord& model, Cause cause);

}  // namespace fourfold::core
