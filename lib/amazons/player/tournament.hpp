#pragma once

#include "amazons/player/player.hpp"

namespace fourfold::core::amazons {

/// Plays one game by the messages of the COSC 322 tournament, as JSON lines, and returns the
/// winner. Throws InputError for a bad message or move, and FileError if the messages end too soon.
Colour play_tournament(const Player& player, Colour ours, Colour first);

}  // namespace fourfold::core::amazons
