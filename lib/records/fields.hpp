#pragma once

// The fields of a row that bear on its position, known by their names.

#include <span>

#include "records/record.hpp"

namespace fourfold::core {

constexpr Cause kOtherColumn{"other column"};
constexpr Cause kOtherMover{"other mover"};
constexpr Cause kOtherScoreColumn{"other score column"};
constexpr Cause kSizeInFile{"size in file"};

/// How many columns, such as an id, may stand before the cells of a board that have no names.
constexpr std::size_t kMostColumnsBeforeBoard = 8;

using Fields = std::span<const Extra>;

/// Without regard to case, spaces or punctuation, so that `Move List` is `move_list`.
bool is_same_name(std::string_view one, std::string_view other);
const Extra* find_field(Fields fields, std::string_view name);

/// The usual names of a position's field, the likeliest first.
std::span<const std::string_view> position_names();
bool is_position_name(std::string_view name);
/// Whether a field of that name gives the rules or the side to move.
bool changes_question(std::string_view name);

/// Moves the position from the fields of a row or object to its text.
void take_position(const Dialect& dialect, RawRecord& raw);

/// Throws InputError if the fields ask for another board or another length of line.
void check_rules(Fields fields, BoardSize board);

/// The field that names the side to move. One with a vague name counts only if it names a side.
std::optional<Extra> find_mover(const RawRecord& raw, const Layout& layout);
/// 1 or 2 for the layout's first or second symbol, and 0 for neither.
int side_named(std::string_view value, const Layout& layout);

/// Throws InputError if a score is there and cannot be read.
std::optional<KnownScore> find_known_score(const RawRecord& raw, const Layout& layout,
                                           const Position& position);

bool is_row_of_totals(const RawRecord& raw);

}  // namespace fourfold::core
