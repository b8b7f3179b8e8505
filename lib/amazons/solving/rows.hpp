#pragma once

// The output of `amazons solve`: a row for each position.

#include <optional>
#include <string>
#include <vector>

#include "amazons/notation/position_files.hpp"
#include "files/formats/cell.hpp"

namespace fourfold::core::amazons {

enum class Field { kSource, kPosition, kMover, kMove, kNodes, kMicros, kOutcome };

/// Reads a list such as `position,move`. The outcome is always there, and last. Throws InputError.
std::vector<Field> parse_fields(std::string_view list);

struct SolvedRow : SourcedEntry {
  std::optional<bool> wins;  ///< Nothing if a limit has left it unknown.
  std::optional<Move> move;
  std::uint64_t nodes = 0;
  double seconds = 0;
};

/// A cell for each field. With `is_unknown`, those that a search decides match any kept value.
std::vector<Cell> cells_of(const SolvedRow& row, const std::vector<Field>& fields,
                           bool is_unknown = false);

}  // namespace fourfold::core::amazons
