#pragma once

#include <optional>

#include "amazons/match/match.hpp"
#include "amazons/notation/move_text.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/system/child_process.hpp"

namespace fourfold::core::amazons {

/// A GTP engine as a referee sees it. It is started for its first game, and again after a fault.
class GtpClient {
 public:
  explicit GtpClient(Contestant contestant) : contestant_(std::move(contestant)) {}

  /// The engine has lost the game other than on the board.
  struct Loss {
    const char* mark;  ///< As in SGF: `R` for resigning, `T` for time, and `F` for a forfeit.
    std::string cause;
  };

  /// Throws InputError if the command is no engine for this board. The heartbeat is for the game.
  void start_game(Size size, const Heartbeat& heartbeat) try {
    heartbeat_ = heartbeat;
    moves_known_ = 0;
    if (!process_) {
      process_.emplace(contestant_.command);
      exchange("set_game Amazons");  // An engine that plays only Amazons need not know this.
    }
    demand((size.is_square() ? "boardsize " : "rectangular_boardsize ") + size.text(' '));
    demand("clear_board");
    exchange(fmt::format("time_settings 0 {} 1", contestant_.seconds));
  } catch (const Loss& loss) {
    throw InputError(
        fmt::format("{} cannot start a game: it {}", quote(contestant_.command), loss.cause));
  }

  /// Tells it the moves that it has missed, and has it play the next, at most `grace` seconds late.
  /// Throws Loss.
  void move(Game& game, double grace) {
    const Size size = game.now().size();
    for (std::size_t ply = moves_known_; ply < game.moves().size(); ++ply) {
      demand(fmt::format("play {} {}", to_lower(name_of(game.before(ply).mover())),
                         format_gtp_move(game.moves()[ply], size)));
    }
    const std::string answer =
        demand("genmove " + to_lower(name_of(game.now().mover())), contestant_.seconds + grace);
    if (to_lower(answer) == "resign") throw Loss{"R"};
    try {
      play_checked(game, parse_move(answer, size));
    } catch (const InputError& error) {
      fail("F", fmt::format("played the illegal move {}: {}", quote(answer), error.what()));
    }
    moves_known_ = game.moves().size();
  }

 private:
  /// For starting up, and for any command that takes no thought.
  static constexpr double kPatience = 30;

  /// The answer's first line, which starts with `=`, or with `?` for a refusal.
  std::string exchange(const std::string& command, double seconds = kPatience) {
    const Stopwatch watch;
    process_->send(command + '\n');
    for (std::string line, answer;;) {
      const auto reply = process_->receive(line, seconds - watch.seconds(), heartbeat_);
      if (reply == ChildProcess::Reply::kEnded) fail("F", process_->describe_end());
      if (reply == ChildProcess::Reply::kSilent || watch.seconds() > seconds + kPatience)
        fail("T", fmt::format("did not answer `{}` in {:g} s", command, seconds));
      if (trim(line).empty() && !answer.empty()) return answer;
      if (trim(line).empty() || !answer.empty()) continue;
      if (line[0] != '=' && line[0] != '?')
        fail("F", fmt::format("answered `{}` with {}, which is not GTP", command, quote(line)));
      answer = line;
    }
  }

  /// The answer without its mark. A refusal is a forfeit.
  std::string demand(const std::string& command, double seconds = kPatience) {
    const std::string answer = exchange(command, seconds);
    std::string text(trim(std::string_view(answer).substr(1)));
    if (answer[0] == '?') fail("F", fmt::format("refused `{}` with {}", command, quote(text)));
    return text;
  }

  [[noreturn]] void fail(const char* mark, const std::string& cause) {
    process_.reset();
    throw Loss{mark, cause};
  }

  Contestant contestant_;
  Heartbeat heartbeat_;
  std::optional<ChildProcess> process_;
  std::size_t moves_known_ = 0;
};

}  // namespace fourfold::core::amazons
