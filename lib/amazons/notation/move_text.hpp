#pragma once

#include "amazons/state/game.hpp"

namespace fourfold::core::amazons {

// People write a move as `d1-d6/g9`: files from a on the left, ranks from 1 at the bottom.

std::string format_move(Move move, Size size);
/// Such as `D1-D6-G9`.
std::string format_gtp_move(Move move, Size size);
/// With spaces between them.
std::string format_moves(const std::vector<Move>& moves, Size size);

/// Takes either letter case, and `-`, `/`, `x`, brackets or nothing between the squares. Throws
/// InputError; whether the move is legal is not looked at.
Move parse_move(std::string_view text, Size size);

/// Throws an InputError that names the move and what is wrong with it, unless it is legal.
void play_checked(Game& game, Move move);

/// Plays a list of moves, which may be numbered, or the word `start`. Throws InputError.
void play_moves(Game& game, std::string_view text);

/// `white`, `black` or their first letters, in either case. Throws InputError.
Colour parse_colour(std::string_view text);

}  // namespace fourfold::core::amazons
