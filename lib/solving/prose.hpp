#pragma once

// Answers for people to read.

#include "solving/solve_files.hpp"

namespace fourfold::core {

/// Who wins and how soon, in words, since the sign of a score is easy to misread.
std::string describe_result(const Position& position, const Value& value, bool weak);

/// Draws each board if the request says so, and otherwise gives a line for each move of a game.
std::unique_ptr<RowFormat> make_prose_format(const SolveRequest& request, bool colour);

}  // namespace fourfold::core
