#include <csignal>

#include "amazons/player/player.hpp"
#include "long_solve/checkpoint/checkpoint.hpp"
#include "options.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/parsing.hpp"
#include "plumbing/system/network.hpp"

namespace fourfold::core::amazons {
namespace {

State start_of(const Options& options) {
  return State(options.size, options.first.value_or(kWhite));
}

SearchSetup setup_of(const Options& options) {
  const Method usual = options.depth ? Method::kAlphaBeta : Method::kTreeSearch;
  return {Evaluator(), options.method.value_or(usual), options.machine.threads(),
          options.machine.memory()};
}

Limits limits_of(const Options& options) {
  Limits limits{.heartbeat = Console::throw_if_interrupted};
  if (!options.nodes && !options.depth) limits.seconds = options.usual_seconds;
  limits.seconds = options.seconds.value_or(limits.seconds);
  limits.nodes = options.nodes.value_or(limits.nodes);
  limits.depth = options.depth.value_or(limits.depth);
  return limits;
}

void print(Console& console, std::string_view text) {
  File output = File::standard_output();
  console.deliver(output, text);
}

PositionBatch batch_of(const Options& options, Console& console) {
  PositionBatch batch{options.positions, options.arguments,  start_of(options),
                      setup_of(options), limits_of(options), options.format};
  if (batch.positions.empty() && batch.paths.empty()) batch.paths = {"-"};
  batch.runner.batch.rest = [&] { console.rest(); };
  // That takes the progress line out of the way.
  batch.runner.before_writing = [&] { print(console, ""); };
  batch.show = [&](const Progress& now, std::string_view detail) { console.show(now, detail); };
  batch.note = [&](const std::string& text) { console.note(text); };
  batch.on_refused = [&](const std::string& text) { console.complain(kExitRefused, text); };
  batch.on_unreadable = [&](const std::string& text) { console.fail(kExitFileError, text); };
  batch.on_wrong_result = [&](const auto& text) { console.complain(kExitWrongResult, text); };
  return batch;
}

void converse(const Options& options, Console& console,
              const std::function<void(Player&)>& protocol) {
  std::optional<File> link;
  File output = File::standard_output();
  Player player(setup_of(options), limits_of(options), options.sgf);
  link.emplace(options.address.empty() ? File::open_to_read("-") : connect_to(options.address));
  player.input.emplace(text_of(bytes_of(*link), link->name()));
  player.send = [&](const auto& text) { (options.address.empty() ? output : *link).write(text); };
  const Game& game = player.game = Game(start_of(options));
  try {
    protocol(player);
    player.save();
  } catch (...) {
    if (!game.moves().empty())
      console.print("amazons: the game so far: " + format_moves(game.moves(), game.now().size()));
    player.save();
    throw;
  }
}

std::string unused_folder() {
  for (int number = 1;; ++number) {
    std::string name = "match-" + std::to_string(number);
    if (std::error_code error; !std::filesystem::exists(name, error)) return name;
  }
}

}  // namespace

void run_play(const Options& options, Console& console) {
  converse(options, console, [&](Player& player) {
    play_person(player, options.colour.value_or(kWhite), File::standard_output().shows_colour());
  });
}

void run_gtp(const Options& options, Console& console) {
  converse(options, console,
           [&](Player& player) { serve_gtp(player, options.seconds.has_value()); });
}

void run_botzone(const Options& options, Console& console) {
  converse(options, console, play_botzone);
}

void run_player(const Options& options, Console& console) {
  if (!options.colour) throw InputError("player needs --colour");
  // A dropped connection is then an error that says so, and not a quiet end.
  std::signal(SIGPIPE, SIG_IGN);
  converse(options, console, [&](Player& player) {
    const Colour winner = play_tournament(player, *options.colour, options.first.value_or(kBlack));
    console.note(fmt::format("{} wins", name_of(winner)));
  });
}

void run_analyze(const Options& options, Console& console) {
  analyse_positions(batch_of(options, console));
}

void run_solve(const Options& options, Console& console) {
  if (options.solving.resume && options.solving.output.empty())
    throw InputError("--resume needs --output");
  console.add_remedies({{kCannotResume, "; leave out --resume to start afresh"},
                        {kResumeNeedsFiles, "--resume", "resuming"},
                        {checkpoint::kOtherJob, "; name another file, or remove that one"}});
  PositionBatch batch = batch_of(options, console);
  batch.runner.on_saved = [&] {
    console.note("the rows so far are saved in " + printable(options.solving.output) +
                 "; --resume goes on from there");
  };
  const auto [all, expired, verified] = solve_positions(batch, options.solving);
  if (expired > 0)
    console.print(fmt::format("amazons: the limit expired for {} of {} positions", expired, all));
  if (options.solving.verifies)
    console.note(fmt::format("the plain solver agrees on {} of {} positions", verified, all));
}

void run_perft(const Options& options, Console& console) {
  if (options.arguments.size() != 1) throw InputError("perft takes one depth");
  const int depth = parse_int(options.arguments[0], 0, kSquares);
  const auto count = perft(start_of(options), depth, options.machine.threads(), console.observer());
  print(console, std::to_string(count) + '\n');
}

void run_match(const Options& options, Console& console) {
  Match match = options.match;
  if (match.contestants[0].command.empty() || match.contestants[1].command.empty())
    throw InputError("match needs --first and --second");
  if (match.resume && options.sgf.empty()) throw InputError("--resume needs --sgf");
  match.contestants[0].seconds = limits_of(options).seconds;
  match.contestants[1].seconds = options.seconds_of_second.value_or(match.contestants[0].seconds);
  match.size = options.size;
  match.folder = options.sgf.empty() ? unused_folder() : options.sgf;
  console.note("the games go to " + match.folder.string());

  match.on_game = [&](const std::string& line) { print(console, line + '\n'); };
  match.observer = console.observer();
  console.add_remedies({{kGameExists, "; use --resume, or another folder"}});
  MatchScore score;
  try {
    play_match(match, score);
  } catch (...) {
    if (score.games() == 0) throw;
    console.note("the games so far are saved in " + match.folder.string());
    print(console, describe(score));
    throw;
  }
  print(console, describe(score));
}

}  // namespace fourfold::core::amazons
