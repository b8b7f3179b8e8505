#pragma once

#include "amazons/player/player.hpp"

namespace fourfold::core::amazons {

/// Plays by Botzone's simple protocol, and asks to be kept running, until the input ends. Throws an
/// InputError that names the line.
void play_botzone(const Player& player);

}  // namespace fourfold::core::amazons
