#include <cmath>

#include "amazons/notation/grid.hpp"
#include "amazons/player/player.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core::amazons {
namespace {

/// In whole moves, since the half only says who wins a tie.
std::string describe_lead(const Analysis& analysis, Colour mover) {
  return fmt::format("{} {} by {}{:.0f}", name_of(analysis.value > 0 ? mover : opponent_of(mover)),
                     analysis.is_exact ? "wins" : "leads", analysis.is_exact ? "" : "about ",
                     std::ceil(std::abs(analysis.value)));
}

class TerminalGame {
 public:
  TerminalGame(Player& player, Colour theirs, bool colour)
      : player_(player), game_(player.game), theirs_(theirs), colour_(colour) {}

  void run() {
    say(fmt::format("You have {}. {}", name_of(theirs_), help()));
    go_on();
    for (std::string line;;) {
      player_.send("> ");
      if (!player_.receive(line)) return say("");
      const std::string command = to_lower(trim(line));
      if (command == "quit" || command == "exit" || command == "q") return;
      if (command == "resign") return say(fmt::format("{} wins.", name_of(opponent_of(theirs_))));
      try {
        obey(command);
      } catch (const InputError& error) {
        say(fmt::format("{}. `help` lists the commands.", error.what()));
      }
    }
  }

 private:
  [[nodiscard]] std::string help() const {
    const State start = game_.start().with_mover(theirs_);
    return fmt::format(
        "Type the queen's square, where it goes and where it shoots, such as {}.\n"
        "Other commands: hint, undo, board, moves, resign, quit.",
        format_move(start.legal_moves().front(), size_));
  }

  void obey(const std::string& command) {
    if (command.empty() || command == "board") return draw();
    if (command == "help" || command == "?") return say(help());
    if (command == "moves") return say(format_moves(game_.moves(), size_));
    if (command == "hint") return hint();
    if (command == "undo") {
      undo();
    } else {
      player_.play(parse_move(command, size_));
    }
    go_on();
  }

  void hint() {
    if (game_.now().is_over()) throw InputError("The game is over");
    const Analysis analysis = player_.analyse();
    say(fmt::format("Try {}: {}.", format_move(analysis.line[0], size_),
                    describe_lead(analysis, theirs_)));
  }

  /// Back to the person's last turn.
  void undo() {
    const std::size_t plies = game_.now().mover() == theirs_ ? 2 : 1;
    if (game_.moves().size() < plies) throw InputError("You have no move to take back");
    for (std::size_t ply = 0; ply < plies; ++ply) player_.undo();
  }

  void go_on() {
    if (game_.now().mover() != theirs_ && !game_.now().is_over()) {
      say(fmt::format("{} plays {}.", name_of(opponent_of(theirs_)),
                      format_move(player_.play_best_move(), size_)));
    }
    draw();
    if (!game_.now().is_over()) return;
    say(fmt::format("{} cannot move, so {} wins. You can undo, or quit.",
                    name_of(game_.now().mover()), name_of(opponent_of(game_.now().mover()))));
  }

  void draw() const {
    Squares last_move = 0;
    if (!game_.moves().empty()) {
      const Move move = game_.moves().back();
      last_move = only(move.from) | only(move.to) | only(move.arrow);
    }
    player_.send('\n' + draw_board(game_.now(), colour_, last_move));
  }

  void say(const std::string& text) const { player_.send(text + '\n'); }

  Player& player_;
  const Game& game_;
  Size size_ = game_.now().size();
  Colour theirs_;
  bool colour_;
};

}  // namespace

void play_person(Player& player, Colour theirs, bool shows_colour) {
  TerminalGame(player, theirs, shows_colour).run();
}

}  // namespace fourfold::core::amazons
