#pragma once

#include <map>

#include "amazons/state/game.hpp"

namespace fourfold::core::amazons {

/// Properties such as `PW`, `PB` and `RE`.
using GameInfo = std::map<std::string, std::string>;

struct GameRecord {
  Game game;
  GameInfo info;
};

/// The value of `RE` for a game that the side to move has lost.
inline std::string result_property(const Game& game) {
  return game.now().mover() == kBlack ? "W+" : "B+";
}

std::string write_sgf(const Game& game, const GameInfo& info);

/// The main line of one game tree. Throws InputError.
GameRecord read_sgf(std::string_view text);

/// Follows the brackets and values of a game tree, a byte at a time.
struct SgfScanner {
  int depth = 0;
  bool in_value = false;
  bool escapes = false;  ///< The last byte only says that the next is to be taken as it is.

  /// True once the tree's last bracket has passed.
  bool pass(char c) {
    if (in_value) {
      in_value = escapes || c != ']';
      escapes = !escapes && c == '\\';
      return false;
    }
    in_value = c == '[';
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    return c == ')' && depth == 0;
  }
};

}  // namespace fourfold::core::amazons
