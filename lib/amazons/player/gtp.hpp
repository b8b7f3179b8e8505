#pragma once

#include <string>

#include "amazons/player/player.hpp"

namespace fourfold::core::amazons {

/// Answers the Go Text Protocol, as Quarry extends it to Amazons, until `quit` or the end of input.
/// With `caps_time`, a move takes no longer than the player's limit even if the clock allows more.
void serve_gtp(const Player& player, Size size, bool caps_time);

/// Such as `D1-D7-G7`.
std::string format_gtp_move(Move move, Size size);

}  // namespace fourfold::core::amazons
