#pragma once

// From the parts of a row to its record, as a layout says. Nothing here guesses.

#include "files/records/record.hpp"
#include "files/records/row_parts.hpp"

namespace fourfold::core {

/// Fills `record`, reusing its memory. Bad input is reported in `record.error`.
void decode(const RowParts& parts, const Layout& layout, const ReadOptions& options,
            Record& record);

/// The moves in a link to a solver's page, such as `https://example.org/?pos=4453`, or in brackets.
std::string bare_moves(std::string_view text);
/// The position that a text spells in a notation other than a board's. Throws InputError.
Position play_text(std::string_view text, Notation notation, Dialect dialect, Record& record);

/// Set if the row asks for another board or another length of line.
std::optional<Problem> other_rules(const RowParts& parts, Board board);

/// Whom a row names as the side to move.
struct NamedMover {
  std::string_view column;
  std::string value;
  int side = 0;  ///< 1 or 2 for the first or second symbol of the cells, and 0 for neither.
};

std::optional<NamedMover> find_mover(const RowParts& parts, const Layout& layout,
                                     const CellLayout& cells);

}  // namespace fourfold::core
