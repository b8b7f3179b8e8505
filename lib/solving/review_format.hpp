#pragma once

#include "solving/row_format.hpp"

namespace fourfold::core {

/// Each game's review as text, under a line that names the game.
std::unique_ptr<RowFormat> make_review_text_format(bool weak);

/// Has `of_positions` write a row for each move: its fields are about the position before the move,
/// and further columns about the move.
std::unique_ptr<RowFormat> make_review_table_format(std::unique_ptr<RowFormat> of_positions);

}  // namespace fourfold::core
