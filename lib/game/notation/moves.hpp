#pragma once

#include <string>
#include <string_view>

#include "game/connect4/position.hpp"
#include "plumbing/base/error.hpp"

namespace fourfold::core {

constexpr Cause kColumnsFromZero{"columns from zero"};

/// What may stand between the moves of a list.
constexpr std::string_view kMoveSeparators = " \t,;";

/// The position after a list of moves: `4453`, `ddec`, `4,4,5,3`, `4 4 5 3`, `1. d1 d2 2. e1` or
/// `start`. Throws an InputError that names the move and the cause. `moves`, if given, receives the
/// columns.
Position play_moves(std::string_view text, Board board, bool zero_based, Moves* moves = nullptr);

/// A list that `play_moves` reads back: plain digits on boards that need no more.
std::string format_moves(const Moves& moves, Board board, bool zero_based = false);

/// The moves of some game that leads to the position or, if none is found, its flat string.
std::string format_position(const Position& position, bool zero_based = false);

/// Whether digits look as if a spreadsheet had kept 15 of them and zeroed the rest.
bool looks_rounded(std::string_view digits);

}  // namespace fourfold::core
