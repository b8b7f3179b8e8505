#pragma once

#include <optional>

#include "connect4/position.hpp"

namespace fourfold {

/// The position before the waiter's top stone in a column was played; nothing if the top stone is
/// not the waiter's, or the game would have been over already.
std::optional<Position> before_move(const Position& position, int column);

/// Some game that leads to the position; nothing if none does. On a large and well-filled board it
/// may also give up, rather than search for long.
std::optional<Moves> find_moves_to(const Position& position);

}  // namespace fourfold
