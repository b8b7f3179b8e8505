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

void say(Player& player, const std::string& text) { player.send(text + '\n'); }

std::string help_for(const Game& game, Colour theirs) {
  const State start = game.start().with_mover(theirs);
  return fmt::format(
      "Type the queen's square, where it goes and where it shoots, such as {}.\n"
      "Other commands: hint, undo, board, moves, resign, quit.",
      format_move(start.legal_moves().front(), start.size()));
}

std::string hint_from(Player& player) {
  const State& state = player.game.now();
  if (state.is_over()) throw InputError("The game is over");
  const Analysis analysis = player.analyse();
  return fmt::format("Try {}: {}.", format_move(analysis.line[0], state.size()),
                     describe_lead(analysis, state.mover()));
}

/// Back to the person's last turn.
void take_back(Player& player, Colour theirs) {
  const std::size_t plies = player.game.now().mover() == theirs ? 2 : 1;
  if (player.game.moves().size() < plies) throw InputError("You have no move to take back");
  for (std::size_t ply = 0; ply < plies; ++ply) player.undo();
}

std::string draw_game(const Game& game, bool shows_colour) {
  Squares last_move = 0;
  if (!game.moves().empty()) {
    const Move move = game.moves().back();
    last_move = only(move.from) | only(move.to) | only(move.arrow);
  }
  return '\n' + draw_board(game.now(), shows_colour, last_move);
}

/// Moves if it is the engine's turn, and shows the board.
void go_on(Player& player, Colour theirs, bool shows_colour) {
  const Game& game = player.game;
  if (game.now().mover() != theirs && !game.now().is_over()) {
    const Move move = player.play_best_move();
    say(player, fmt::format("{} plays {}.", name_of(opponent_of(theirs)),
                            format_move(move, game.now().size())));
  }
  player.send(draw_game(game, shows_colour));
  if (!game.now().is_over()) return;
  say(player, fmt::format("{} cannot move, so {} wins. You can undo, or quit.",
                          name_of(game.now().mover()), name_of(opponent_of(game.now().mover()))));
}

void obey(const std::string& command, Player& player, Colour theirs, bool shows_colour) {
  const Game& game = player.game;
  if (command.empty() || command == "board") return player.send(draw_game(game, shows_colour));
  if (command == "help" || command == "?") return say(player, help_for(game, theirs));
  if (command == "moves") return say(player, format_moves(game.moves(), game.now().size()));
  if (command == "hint") return say(player, hint_from(player));
  if (command == "undo") {
    take_back(player, theirs);
  } else {
    player.play(parse_move(command, game.now().size()));
  }
  go_on(player, theirs, shows_colour);
}

}  // namespace

void play_person(Player& player, Colour theirs, bool shows_colour) {
  say(player, fmt::format("You have {}. {}", name_of(theirs), help_for(player.game, theirs)));
  go_on(player, theirs, shows_colour);
  for (std::string line;;) {
    player.send("> ");
    if (!player.receive(line)) return say(player, "");
    const std::string command = to_lower(trim(line));
    if (command == "quit" || command == "exit" || command == "q") return;
    if (command == "resign")
      return say(player, fmt::format("{} wins.", name_of(opponent_of(theirs))));
    try {
      obey(command, player, theirs, shows_colour);
    } catch (const InputError& error) {
      say(player, fmt::format("{}. `help` lists the commands.", error.what()));
    }
  }
}

}  // namespace fourfold::core::amazons
