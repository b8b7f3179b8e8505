#pragma once

#include <functional>
#include <string>

#include "amazons/search/engine.hpp"
#include "amazons/state/game.hpp"

namespace fourfold::core::amazons {

/// The other end of a conversation in lines.
struct Channel {
  /// Waits for a line; false once there are no more.
  std::function<bool(std::string& line)> receive;
  /// Sends text at once, as it is.
  std::function<void(const std::string& text)> send;
};

/// What every protocol has to work with.
struct Player {
  Engine& engine;
  Limits limits;  ///< For each move.
  Channel channel;
  /// Called whenever the game has changed, so that its record can be kept.
  std::function<void(const Game&)> on_change = [](const Game&) {};

  /// The game must not be over.
  [[nodiscard]] Move best_move(const State& state) const {
    return engine.analyse(state, limits).line[0];
  }
};

}  // namespace fourfold::core::amazons
