#include <csignal>

#include "amazons/notation/move_text.hpp"
#include "amazons/notation/sgf.hpp"
#include "amazons/player/botzone.hpp"
#include "amazons/player/gtp.hpp"
#include "amazons/player/tournament.hpp"
#include "amazons/view/terminal_game.hpp"
#include "commands.hpp"
#include "files/streams/line_source.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/system/network.hpp"

namespace fourfold::core::amazons {
namespace {

void save(const Game& game, const std::string& path) {
  GameInfo info;
  if (game.now().is_over()) info["RE"] = result_property(opponent_of(game.now().mover()));
  ReplacementFile file(path);
  file.write(write_sgf(game, info));
  file.commit();
}

void converse(const Options& options, const Player& player, const File& output, Console& console) {
  switch (options.command) {
    case Command::kPlay:
      return play_person(player, options.start(), options.colour.value_or(kWhite),
                         output.shows_colour());
    case Command::kGtp: return serve_gtp(player, options.size, options.seconds.has_value());
    case Command::kBotzone: return play_botzone(player);
    default:
      // A dropped connection is then an error that says so, and not a quiet end.
      std::signal(SIGPIPE, SIG_IGN);
      const Colour winner =
          play_tournament(player, *options.colour, options.first.value_or(kBlack));
      console.note(fmt::format("{} wins", name_of(winner)));
  }
}

}  // namespace

void run_game(const Options& options, Console& console) {
  if (options.command == Command::kPlayer && !options.colour)
    throw InputError("player needs --colour");
  if (!options.sgf.empty()) const ReplacementFile can_be_written(options.sgf);
  Engine engine = options.engine();
  File input = options.address.empty() ? File::open_to_read("-") : connect_to(options.address);
  File standard_output = File::standard_output();
  File& output = options.address.empty() ? standard_output : input;
  LineSource lines(text_of(bytes_of(input), input.name()));

  Game record;
  const Player player{
      engine,
      options.limits(),
      {[&](std::string& line) { return lines.await(line, Console::throw_if_interrupted); },
       [&](const std::string& text) { output.write(text); }},
      [&](const Game& game) {
        record = game;
        if (!options.sgf.empty()) save(game, options.sgf);
      }};
  try {
    converse(options, player, output, console);
  } catch (...) {
    if (!record.moves().empty())
      console.print("amazons: the game so far: " +
                    format_moves(record.moves(), record.now().size()));
    throw;
  }
}

}  // namespace fourfold::core::amazons
