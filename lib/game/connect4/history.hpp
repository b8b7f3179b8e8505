#pragma once

#include <optional>

#include "game/connect4/position.hpp"

namespace fourfold::core {

/// Whether each stone of `start` is in the position too, whether or not moves lead there.
bool has_stones_of(const Position& start, const Position& position);

/// The position before the waiter's top stone in a column was played; nothing if the top stone is
/// not the waiter's, or the game would have been over already.
std::optional<Position> before_move(const Position& position, int column);

/// Some moves that lead from one position to another; nothing if none do. On a large and
/// well-filled board it may also give up, rather than search for long.
std::optional<Moves> find_moves_between(const Position& start, const Position& position);

/// The same from the empty board.
inline std::optional<Moves> find_moves_to(const Position& position) {
  return find_moves_between(Position(position.board()), position);
}

/// Whether there are such moves. It is far quicker than finding them, and never gives up.
bool follows_from(const Position& start, const Position& position);

}  // namespace fourfold::core
