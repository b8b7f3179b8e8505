#pragma once

#include <map>
#include <string>
#include <string_view>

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

/// Finds where a game tree ends, a byte at a time.
class SgfScanner {
 public:
  /// True once the tree's last bracket has passed.
  bool pass(char c);

 private:
  int depth_ = 0;
  bool in_value_ = false;
  bool escaped_ = false;
};

}  // namespace fourfold::core::amazons
