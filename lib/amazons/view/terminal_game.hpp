#pragma once

#include "amazons/player/player.hpp"

namespace fourfold::core::amazons {

/// A person plays `theirs` against the engine, until they quit or their input ends.
void play_person(const Player& player, const State& start, Colour theirs, bool colour);

}  // namespace fourfold::core::amazons
