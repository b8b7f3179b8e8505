#pragma once

#include <string>

#include "game/connect4/position.hpp"

namespace fourfold::core {

constexpr char player_name(bool first) { return first ? 'X' : 'O'; }

struct DrawingStyle {
  bool zero_based = false;
  bool colour = false;
  int cell_width = 1;
};

/// A grid with the column numbers under it. Without colour it is valid input.
std::string draw_board(const Position& position, DrawingStyle style = {});

}  // namespace fourfold::core
