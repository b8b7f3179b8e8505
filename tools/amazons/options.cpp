#include "options.hpp"

#include <map>

#include "amazons/notation/move_text.hpp"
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

double usual_seconds(Command command) {
  switch (command) {
    case Command::kPlay: return 2;
    case Command::kBotzone: return 0.9;
    case Command::kPlayer: return 30;
    default: return 1;
  }
}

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

void add_time(CommandLine& line, Options& options, Command command) {
  line.option("--time-limit,--time", "S",
              fmt::format("Seconds for each move; default: {}{:g}",
                          command == Command::kGtp ? "what the clock allows, or " : "",
                          usual_seconds(command)),
              [&](Text text) { options.seconds = parse_seconds(text); });
}

void add_search(CommandLine& line, Options& options, Command command) {
  add_time(line, options, command);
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

void add_playing(CommandLine& line, Options& options, Command command) {
  add_search(line, options, command);
  line.option("--sgf", "FILE", "Keep the game's record there, move by move", options.sgf);
}

void add_positions(CommandLine& line, Options& options) {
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
    solving.format =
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
    options.as_jsonl = parse_choice<bool>(text, {{"text", false}, {"jsonl", true}});
  });
  add_search(line, options, Command::kAnalyze);
}

void add_match(CommandLine& line, Options& options) {
  Match& match = options.match;
  line.option("--first", "COMMAND", "One engine", match.contestants[0].command);
  line.option("--second", "COMMAND", "The other", match.contestants[1].command);
  line.option("--games", "N", "Games to play; default: 100",
              [&](Text text) { match.games = parse_int(text, 1, 1'000'000); });
  add_time(line, options, Command::kMatch);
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

std::map<Command, CommandLine> add_commands(CommandLine& root, Options& options) {
  using enum Command;
  std::map<Command, CommandLine> lines{
      {kPlay, root.subcommand("play", "Play against the engine in the terminal")},
      {kAnalyze, root.subcommand("analyze", "Find the best move in each position")},
      {kSolve, root.subcommand("solve", "Prove who wins each position")},
      {kPerft, root.subcommand("perft", "Count the move sequences from the start")},
      {kGtp, root.subcommand("gtp", "Speak the Go Text Protocol, as Quarry does")},
      {kBotzone, root.subcommand("botzone", "Speak Botzone's simple protocol")},
      {kPlayer,
       root.subcommand("player", "Play by the COSC 322 tournament's messages, as JSON lines")},
      {kMatch, root.subcommand("match", "Referee two GTP engines")}};
  for (const Command command : {kPlay, kAnalyze, kSolve, kPerft, kGtp, kMatch})
    add_size(lines.at(command), options);
  for (const Command command : {kPlay, kAnalyze, kSolve})
    add_first(lines.at(command), options, "white");
  add_colour(lines.at(kPlay), options, "Your side; default: white");
  add_playing(lines.at(kPlay), options, kPlay);
  add_solving(lines.at(kSolve), options);
  add_analysis(lines.at(kAnalyze), options);
  lines.at(kPerft).arguments("DEPTH", "Moves in each sequence", options.arguments);
  add_playing(lines.at(kGtp), options, kGtp);
  add_playing(lines.at(kBotzone), options, kBotzone);
  add_colour(lines.at(kPlayer), options, "The engine's side");
  add_first(lines.at(kPlayer), options, "black");
  lines.at(kPlayer).option("--connect", "HOST:PORT", "Talk over TCP, not standard input and output",
                           options.address);
  add_playing(lines.at(kPlayer), options, kPlayer);
  add_match(lines.at(kMatch), options);
  return lines;
}

}  // namespace

Engine Options::engine(int shares) const {
  return Engine(
      {.threads = std::max(machine.threads() / shares, 1), .memory = machine.memory() / shares},
      method.value_or(depth ? Method::kAlphaBeta : Method::kTreeSearch));
}

Limits Options::limits() const {
  Limits limits{.heartbeat = Console::throw_if_interrupted};
  if (seconds || (!nodes && !depth)) limits.seconds = seconds.value_or(usual_seconds(command));
  limits.nodes = nodes.value_or(limits.nodes);
  limits.depth = depth.value_or(limits.depth);
  return limits;
}

std::optional<Options> parse_options(int argc, char** argv, Console& console) {
  Options options;
  CommandLine root("amazons", "Play, analyse and solve the Game of the Amazons.", kExamples);
  options.machine.add_to(root, console);
  root.group("Options");
  const std::map<Command, CommandLine> lines = add_commands(root, options);
  if (!root.parse(argc, argv)) return std::nullopt;
  lines.at(Command::kSolve).require_with("--resume", {"--output"});
  if (options.depth && options.method == Method::kTreeSearch)
    throw InputError("--depth cannot go with --search mcts");
  for (const auto& [command, line] : lines) {
    if (!line.was_chosen()) continue;
    options.command = command;
    return options;
  }
  throw InputError("name a command, such as `amazons play`; see --help");
}

}  // namespace fourfold::core::amazons
