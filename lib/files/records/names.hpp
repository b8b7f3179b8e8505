#pragma once

// The usual names of columns and keys.

#include <span>

#include "files/formats/cell.hpp"

namespace fourfold::core {

enum class Role {
  kNone,
  kPosition,
  kHeading,  ///< Of positions only if it stands alone above them.
  kTotal,    ///< Of a row, and not of a column.
  kScore,
  kOutcome,
  kClass,       ///< The first player's outcome, as in the UCI data set.
  kVagueMover,  ///< It may just as well be a name or a count.
  // These may also be said around the rows.
  kMover,
  kWidth,
  kHeight,
  kLineLength,
  kConfiguration,
  kWeak,
  kZeroBased,
};

struct UsualName {
  Role role = Role::kNone;
  int rank = 0;  ///< Of two with one role, the lower is the likelier.
};

/// Case, spaces, `_` and `-` do not matter here, so that `Move List` is `move_list`.
UsualName usual_name(std::string_view name);
bool is_same_name(std::string_view one, std::string_view other);
inline Role role_of(std::string_view name) { return usual_name(name).role; }

/// Null if there is none.
const Cell* find_named(std::span<const Cell> cells, std::string_view name);
const Cell* find_likeliest(std::span<const Cell> cells, Role role);

}  // namespace fourfold::core
