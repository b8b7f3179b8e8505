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

/// The value of `RE`. `how` is empty for a game played out, or else `R`, `T` or `F`.
inline std::string result_property(Colour winner, std::string_view how = "") {
  return (winner == kWhite ? "W+" : "B+") + std::string(how);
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
