#pragma once

#include <string>

#include "solving/answer.hpp"

namespace fourfold {

/// A line for each move of a legal game, marking those that changed its outcome or its length and
/// naming the better move.
std::string review_game(Solver& solver, const Moves& moves, const Question& question,
                        bool zero_based, const Observer& observer);

}  // namespace fourfold
