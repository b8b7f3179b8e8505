#pragma once

#include <optional>

#include "amazons/state/game.hpp"
#include "plumbing/system/child_process.hpp"

namespace fourfold::core::amazons {

struct Contestant {
  std::string command;
  double seconds = 1;  ///< For each move.
};

/// A GTP engine as a referee sees it. It is started for its first game, and again after a fault.
class GtpClient {
 public:
  explicit GtpClient(Contestant contestant) : contestant_(std::move(contestant)) {}

  struct Fault {
    const char* ending;  ///< As SGF marks it: `T` for a loss on time, and `F` for a forfeit.
    std::string cause;
  };

  /// Throws InputError if the command is no engine for this board. The heartbeat is for the game.
  void start_game(Size size, const Heartbeat& heartbeat);
  /// These two throw Fault.
  void tell(const State& state, Move move);
  /// Has it play a move. False if it resigns.
  bool move(Game& game, double grace);

 private:
  /// For starting up, and for any command that takes no thought.
  static constexpr double kPatience = 30;

  /// The answer's first line, which starts with `=`, or with `?` for a refusal.
  std::string exchange(const std::string& command, double seconds = kPatience);
  /// The answer without its mark. A refusal is a Fault.
  std::string demand(const std::string& command, double seconds = kPatience);
  [[noreturn]] void fail(const char* ending, const std::string& cause);

  Contestant contestant_;
  Heartbeat heartbeat_;
  std::optional<ChildProcess> process_;
};

struct GameResult {
  std::string result;  ///< As `result_property` spells it.
  std::string cause;   ///< Of a loss on time or a forfeit.
};

/// Tells the engines, White first, the game so far and has them finish it. `game` is right at every
/// moment, also if this throws. A move may be `grace` seconds late.
GameResult referee(Game& game, std::array<GtpClient*, 2> engines, double grace,
                   const Heartbeat& heartbeat);

}  // namespace fourfold::core::amazons
