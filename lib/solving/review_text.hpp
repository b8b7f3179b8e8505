#pragma once

#include <string>

#include "solving/review.hpp"

namespace fourfold::core {

/// A line for each move, marking those that changed the game's outcome or its length and naming the
/// better move.
std::string describe_review(const Review& review, Board board, bool weak, bool zero_based);

}  // namespace fourfold::core
