#pragma once

// Answers for people to read.

#include "solving/row_format.hpp"

namespace fourfold::core {

/// Who wins and how soon, in words, since the sign of a score is easy to misread.
std::string describe_result(const Position& position, const Value& value, bool weak);

/// Draws each board with the score of each column, which the question must ask for.
std::unique_ptr<RowFormat> make_picture_format(bool weak, bool colour);

/// A line for each move of a game, marking those that changed its outcome or its length and naming
/// the better move. Among several games, each has a heading.
std::unique_ptr<RowFormat> make_review_text_format(bool weak, bool has_headings);

}  // namespace fourfold::core
