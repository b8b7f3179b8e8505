#pragma once

// The output of `amazons solve`: a row for each position.

#include <optional>
#include <string>
#include <vector>

#include "amazons/notation/position_files.hpp"

namespace fourfold::core::amazons {

enum class Field { kSource, kPosition, kMover, kMove, kNodes, kMicros, kOutcome };
enum class RowStyle { kText, kCsv, kJsonLines };

/// Reads a list such as `position,move`. The outcome is always there, and last. Throws InputError.
std::vector<Field> parse_fields(std::string_view list);

struct SolvedRow : SourcedEntry {
  std::optional<bool> wins;  ///< Nothing if a limit has left it unknown.
  std::optional<Move> move;
  std::uint64_t nodes = 0;
  double seconds = 0;
};

/// Empty except for csv.
std::string header_of(const std::vector<Field>& fields, RowStyle style);
std::string format_row(const SolvedRow& row, const std::vector<Field>& fields, RowStyle style);

}  // namespace fourfold::core::amazons
