#include <cmath>

#include "amazons/notation/move_text.hpp"
#include "options.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/parsing.hpp"

namespace fourfold::core::amazons {
namespace {

constexpr const char* kExamples = R"(  amazons play --size 8 --colour black
  amazons analyze game.sgf --time 5
  amazons analyze -p 'd1-d7/g7 g10-g8/d8' --format jsonl
  amazons solve --size 5x5 -p start --fields move
  amazons perft 2
  amazons player --colour white --connect localhost:4000 --sgf game.sgf
  amazons match --first 'amazons gtp' --second 'amazons gtp --search alpha-beta' --time 0.1)";

using Text = const std::string&;

void add_size(CommandLine& line, Options& options) {
  line.option("--size", "N|WxH", "The board, with sides from 4 to 10; default: 10",
              [&](Text text) { options.size = Size::parse(text); });
}

void add_first(CommandLine& line, Options& options, const std::string& usual) {
  line.option("--first", "white|black", "Who moves first; default: " + usual,
              [&](Text text) { options.first = parse_colour(text); });
}

void add_colour(CommandLine& line, Options& options, const std::string& help) {
  line.option("--color,--colour", "white|black", help,
              [&](Text text) { options.colour = parse_colour(text); });
}

void add_time(CommandLine& line, Options& options, const std::string& usual = "") {
  line.option("--time-limit,--time", "S",
              fmt::format("Seconds for each move; default: {}{:g}", usual, options.usual_seconds),
              [&](Text text) { options.seconds = parse_seconds(text); });
}

void add_search(CommandLine& line, Options& options, const std::string& usual_time = "") {
  add_time(line, options, usual_time);
  line.option("--node-limit,--nodes", "N", "Positions to evaluate for each move",
              [&](Text text) { options.nodes = parse_count(text, 1); });
  line.option("--depth", "N", "Moves to look ahead, with alpha-beta",
              [&](Text text) { options.depth = parse_int(text, 1, kSquares); });
  line.option("--search", "METHOD", "mcts (the default), alpha-beta or full-width", [&](Text text) {
    options.method = parse_choice<Method>(text, {{"mcts", Method::kTreeSearch},
                                                 {"alpha-beta", Method::kAlphaBeta},
                                                 {"full-width", Method::kFullWidth}});
  });
}

void add_playing(CommandLine& line, Options& options, const std::string& usual_time = "") {
  add_search(line, options, usual_time);
  line.option("--sgf", "FILE", "Keep the game's record there, move by move", options.sgf);
}

void add_positions(CommandLine& line, Options& options) {
  add_size(line, options);
  add_first(line, options, "white");
  line.arguments("FILE", "Move lists, grids or SGF; - or none is standard input",
                 options.arguments);
  line.repeatable_option("-p,--position", "MOVES", "One position; may be repeated",
                         [&](Text text) { options.positions.push_back(text); });
}

void add_solving(CommandLine& line, Options& options) {
  SolvingOptions& solving = options.solving;
  add_positions(line, options);
  line.option("--time-limit,--time", "S", "Seconds a position; then its outcome is ?",
              [&](Text text) { options.seconds = parse_seconds(text); });
  line.option("--node-limit,--nodes", "N", "Nodes a position; then its outcome is ?",
              [&](Text text) { options.nodes = parse_count(text, 1); });
  line.option("--fields", "LIST", "Of position,source,mover,move,nodes,micros; the outcome follows",
              [&](Text text) { solving.fields = parse_fields(text); });
  line.option("--format", "text|csv|jsonl", "Output format", [&](Text text) {
    using enum OutputFormat;
    options.format =
        parse_choice<OutputFormat>(text, {{"text", kText}, {"csv", kCsv}, {"jsonl", kJsonLines}});
  });
  line.option("-o,--output", "FILE", "Write there instead of standard output", solving.output);
  line.flag("--resume", "Continue the output of an interrupted run", solving.resume);
  line.option("--checkpoint", "FILE", "Save the work on hard positions there, and continue it",
              solving.checkpoint);
  line.flag("--verify", "Compare each result with a plain solver's", solving.verifies);
}

void add_analysis(CommandLine& line, Options& options) {
  add_positions(line, options);
  line.option("--format", "text|jsonl", "Output format", [&](Text text) {
    using enum OutputFormat;
    options.format = parse_choice<OutputFormat>(text, {{"text", kText}, {"jsonl", kJsonLines}});
  });
  add_search(line, options);
}

void add_match(CommandLine& line, Options& options) {
  Match& match = options.match;
  add_size(line, options);
  line.option("--first", "COMMAND", "One engine", match.contestants[0].command);
  line.option("--second", "COMMAND", "The other", match.contestants[1].command);
  line.option("--games", "N", "Games to play; default: 100",
              [&](Text text) { match.games = parse_int(text, 1, 1'000'000); });
  add_time(line, options);
  line.option("--second-time", "S", "The same for the second engine, if it differs",
              [&](Text text) { options.seconds_of_second = parse_seconds(text); });
  line.option("--grace", "S", "How late a move may be; default: 0.1",
              [&](Text text) { match.grace = parse_seconds(text); });
  line.option("--opening", "N", "Random moves before the engines take over; default: 2",
              [&](Text text) { match.opening_plies = parse_int(text, 0, kSquares); });
  line.option("--seed", "S", "Seed for the openings; default: 1",
              [&](Text text) { match.seed = parse_count(text); });
  line.option("--parallel", "N", "Games at once; default: 1",
              [&](Text text) { match.games_at_once = parse_int(text, 1, 256); });
  line.option("--sgf", "FOLDER", "Where the games go; default: a new match-N", options.sgf);
  line.flag("--resume", "Continue the match in the --sgf folder", match.resume);
}

void add_play(CommandLine& line, Options& options) {
  add_size(line, options);
  add_first(line, options, "white");
  add_colour(line, options, "Your side; default: white");
  add_playing(line, options);
}

void add_perft(CommandLine& line, Options& options) {
  add_size(line, options);
  line.arguments("DEPTH", "Moves in each sequence", options.arguments);
}

void add_gtp(CommandLine& line, Options& options) {
  add_size(line, options);
  add_playing(line, options, "what the clock allows, or ");
}

void add_player(CommandLine& line, Options& options) {
  add_colour(line, options, "The engine's side");
  add_first(line, options, "black");
  line.option("--connect", "HOST:PORT", "Talk over TCP, not standard input and output",
              options.address);
  add_playing(line, options);
}

struct Command {
  const char* name;
  const char* summary;
  double usual_seconds;
  void (*add_options)(CommandLine&, Options&);
  void (*run)(const Options&, Console&);
};

constexpr std::array<Command, 8> kCommands{{
    {"play", "Play against the engine in the terminal", 2, add_play, run_play},
    {"analyze", "Find the best move in each position", 1, add_analysis, run_analyze},
    {"solve", "Prove who wins each position", INFINITY, add_solving, run_solve},
    {"perft", "Count the move sequences from the start", 0, add_perft, run_perft},
    {"gtp", "Speak the Go Text Protocol, as Quarry does", 1, add_gtp, run_gtp},
    {"botzone", "Speak Botzone's simple protocol", 0.9,
     [](CommandLine& line, Options& options) { add_playing(line, options); }, run_botzone},
    {"player", "Play by the COSC 322 tournament's messages, as JSON lines", 30, add_player,
     run_player},
    {"match", "Referee two GTP engines", 1, add_match, run_match},
}};

void run(int argc, char** argv, Console& console) {
  Options options;
  CommandLine root("amazons", "Play, analyse and solve the Game of the Amazons.", kExamples);
  options.machine.add_to(root, console);
  root.group("Options");
  std::vector<CommandLine> lines;
  for (const Command& command : kCommands) {
    options.usual_seconds = command.usual_seconds;
    command.add_options(lines.emplace_back(root.subcommand(command.name, command.summary)),
                        options);
  }
  if (!root.parse(argc, argv)) return;
  if (options.depth && options.method == Method::kTreeSearch)
    throw InputError("--depth cannot go with --search mcts");
  for (std::size_t index = 0; index < lines.size(); ++index) {
    options.usual_seconds = kCommands[index].usual_seconds;
    if (lines[index].was_chosen()) return kCommands[index].run(options, console);
  }
  throw InputError("name a command, such as `amazons play`; see --help");
}

}  // namespace
}  // namespace fourfold::core::amazons

int main(int argc, char** argv) {
  fourfold::core::Console console("amazons");
  return console.run([&] { fourfold::core::amazons::run(argc, argv, console); });
}
