#pragma once

#include <array>
#include <optional>
#include <string>

#include "amazons/state/game.hpp"
#include "plumbing/system/child_process.hpp"

namespace fourfold::core::amazons {

/// How a game has ended.
enum class Ending { kNoMove, kResignation, kTime, kForfeit };

struct GameResult {
  Colour winner = kWhite;
  Ending ending = Ending::kNoMove;
  std::string cause;  ///< Of a loss on time or a forfeit.
};

struct Contestant {
  std::string command;
  double seconds = 1;  ///< For each move.
};

/// A GTP engine as a referee sees it. It is started for its first game, and again after a fault.
class GtpClient {
 public:
  explicit GtpClient(Contestant contestant) : contestant_(std::move(contestant)) {}

  struct Fault {
    Ending ending;
    std::string cause;
  };

  /// Throws InputError if the command is no engine for this board.
  void start_game(Size size, const Heartbeat& heartbeat);
  /// These two throw Fault.
  void tell(Colour colour, Move move, Size size, const Heartbeat& heartbeat);
  /// Nothing if it resigns.
  std::optional<Move> choose(const State& state, double grace, const Heartbeat& heartbeat);

 private:
  struct Response {
    bool is_success;
    std::string text;
  };

  Response exchange(const std::string& command, double seconds, const Heartbeat& heartbeat);
  std::string demand(const std::string& command, double seconds, const Heartbeat& heartbeat);
  [[noreturn]] void fail(Ending ending, const std::string& cause);

  Contestant contestant_;
  std::optional<ChildProcess> process_;
};

/// Tells the engines, White first, the game so far and has them finish it. `game` is right at every
/// moment, also if this throws. A move may be `grace` seconds late.
GameResult referee(Game& game, std::array<GtpClient*, 2> engines, double grace,
                   const Heartbeat& heartbeat);

}  // namespace fourfold::core::amazons
