#pragma once

#include <optional>
#include <vector>

#include "checking/proof/claim.hpp"
#include "game/connect4/position.hpp"

namespace fourfold::core::proof {

/// The search's plan for keeping the side to move below `score`, as a delay step spells it out.
/// The score must be that of a win, and the side to move must not be able to win at once.
std::optional<std::vector<Pair>> find_delay_plan(const Position& position, int score);

}  // namespace fourfold::core::proof
