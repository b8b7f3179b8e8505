#pragma once

#include <memory>
#include <string>

#include "solving/row_format.hpp"

namespace fourfold::core {

/// Who wins and how soon, in words, since the sign of a score is easy to misread.
std::string describe_result(const Position& position, const Value& value, bool weak);

/// Draws each board with the score of each column, which the question must ask for.
std::unique_ptr<RowFormat> make_picture_format(bool weak, bool colour);

}  // namespace fourfold::core
