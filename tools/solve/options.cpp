#include "options.hpp"

#include <filesystem>

#include "game/connect4/oracle.hpp"
#include "game/notation/moves.hpp"
#include "long_solve/checkpoint/checkpoint.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/parsing.hpp"
#include "plumbing/jobs/output.hpp"

namespace fourfold::core {
namespace {

constexpr const char* kExamples =
    R"(  solve -p 4453                       one position, as the columns played
  solve -p 4453 --show                the board, with the score of each move
  solve positions.txt                 a `position score` line for each line
  solve games.csv --fields position,score,best -o labelled.csv --resume
  solve positions.txt --output-layout pettingzoo -o data.npz
  solve -p 4453 --play --level 5      a move, from a player of that strength
  solve --review 44444326555          the mistakes of a game
  solve --serve                       a page to explore and play, and answers over HTTP
A score is for the side to move: above 0 it wins, and the higher the sooner.)";

void add_search_options(CommandLine& command_line, SolveOptions& options) {
  Question& question = options.question;
  command_line.group("Searching");
  command_line.flag("-w,--weak", "Win, draw or loss only: 1, 0 or -1", question.query.weak);
  command_line.flag("-a,--analyze", "A score for each column; -1000 if it cannot be played",
                    question.wants_moves);
  command_line.repeatable_option("-b,--book", "FILE", "Use this book", options.books);
  command_line.flag("--no-book", "Use no book, not even an installed one", options.no_book);
  command_line.option("--driver", "mtdf|null-window", "How to close in on a score; default: mtdf",
                      [&](const std::string& text) {
                        question.query.driver = parse_choice<Driver>(
                            text, {{"mtdf", Driver::kMtdf}, {"null-window", Driver::kNullWindow}});
                      });
  command_line.option(
      "--first-guess", "N", "The score that MTD(f) tries first",
      [&](const std::string& text) { question.query.first_guess = parse_int(text, -1000, 1000); });
  command_line.option(
      "--max-depth", "N", "Search N plies, then estimate by rollouts",
      [&](const std::string& text) { question.max_depth = parse_int(text, 0, 1000); });
  command_line.option("--time-limit", "S", "Seconds a position; then report the proven bounds",
                      [&](const std::string& text) { question.seconds = parse_seconds(text); });
  command_line.option("--node-limit", "N", "Nodes a position; then report the proven bounds",
                      [&](const std::string& text) { question.nodes = parse_count(text); });
  command_line.option("--checkpoint", "FILE",
                      "Save the work on hard positions there, and continue it", options.checkpoint);
  command_line.flag("--dry-run", "Estimate what each position would cost", options.dry_run);
}

void add_game_options(CommandLine& command_line, Player& player, std::string& games) {
  command_line.group("Playing and reviewing");
  command_line.flag("--play", "Choose a move, within any limit", [] {});
  command_line.option(
      "--level", "0..10", "Play at this strength, from random to perfect; default: 10",
      [&](const std::string& text) { player.level = parse_int(text, 0, kPerfectLevel); });
  command_line.option("--seed", "S", "Seed for a level's choices; default: 1",
                      [&](const std::string& text) { player.seed = parse_count(text); });
  command_line.option("--review", "MOVES|FILE",
                      "Mark the mistakes of a game, or of a file of games", games);
}

void add_output_options(CommandLine& command_line, SolveOptions& options) {
  command_line.group("Output");
  command_line.option(
      "--fields", "LIST",
      "Of "
      "position,score,outcome,plies_left,best,basis,pv,moves,key,lower,upper,estimate,nodes,micros",
      [&](const std::string& text) { options.fields = parse_fields(text); });
  command_line.option(
      "--format", "text|csv|jsonl|npz", "Output format; default: as the name of -o says, or text",
      [&](const std::string& text) {
        using enum OutputFormat;
        options.format = parse_choice<OutputFormat>(
            text, {{"text", kText}, {"csv", kCsv}, {"jsonl", kJsonLines}, {"npz", kNpz}});
      });
  command_line.option("-o,--output", "FILE", "Write there instead of standard output",
                      options.output);
  command_line.option("--output-layout", "NAME",
                      "The boards of an npz, by a name of --layout, or default",
                      [&](const std::string& text) {
                        if (text != "default") options.array_layout = layout_named(text);
                      });
  command_line.flag("--mirror", "Add the mirror image of each position to an npz",
                    options.adds_mirrors);
  command_line.flag("--resume", "Continue the output of an interrupted run", options.resume);
  command_line.option("--shard", "I/N", "Only every N-th position, from the I-th",
                      [&](const std::string& text) { options.shard = parse_shard(text); });
  command_line.flag("--show", "Draw each board, with the score of each move", options.show);
  command_line.flag("--describe", "Print each file's layout and first position, and solve nothing",
                    options.describe);
  command_line.flag("--stats", "Print totals on standard error", options.stats);
  command_line.option("--compat", "pons", "Read and write as Pons's solver does",
                      [&](const std::string& text) {
                        options.as_pons = parse_choice<bool>(text, {{"pons", true}});
                      });
}

void add_serving_options(CommandLine& command_line, ServingOptions& serving) {
  command_line.group("Serving");
  command_line.flag("--serve", "Start a web server, with a page to explore and play",
                    serving.is_wanted);
  command_line.option("--port", "N", "The server's port, or 0 for a free one; default: 8044",
                      [&](const std::string& text) { serving.port = parse_int(text, 0, 65535); });
  command_line.option("--host", "ADDRESS", "Where the server listens; default: 127.0.0.1",
                      [&](const std::string& text) {
                        // The system would take an empty name for every address.
                        if (text.empty()) throw InputError("the address is empty");
                        serving.host = text;
                      });
  command_line.repeatable_option("--allow-origin", "URL",
                                 "Let that site's pages use the server; may be repeated",
                                 serving.origins);
}

/// `--review` takes the moves of a game, or else a file of games.
void choose_games(const CommandLine& command_line, const std::string& games,
                  SolveOptions& options) {
  const Dialect& dialect = options.input.reading.dialect;
  options.reviews = true;
  try {
    play_moves(trim(games), dialect.board, dialect.zero_based);
  } catch (const InputError&) {
    const bool is_like_path =
        games.find_first_of("./") != std::string::npos && !games.starts_with("1.");
    if (std::error_code error;
        games != "-" && !is_like_path && !std::filesystem::exists(games, error))
      throw;
    options.input.paths.insert(options.input.paths.begin(), games);
    return;
  }
  command_line.forbid_together("--review", {"FILE", "--shard"});
  options.input.positions = {games};
  options.is_one_game = options.format == OutputFormat::kText;
}

std::string settings_of(const SolveOptions& options) {
  const ReadOptions& reading = options.input.reading;
  const Question& question = options.question;
  const LineScores scores = reading.layout.line_scores;
  std::vector<std::string_view> fields;
  for (const Field field : options.fields) fields.push_back(name_of(field));
  return fmt::format(
      "board {} zero-based {} one-based {} bottom-first {} scores {} input-format {} column {} "
      "positions {} weak {} max-depth {} time-limit {} node-limit {} fields {} format {} "
      "shard {}/{}{}",
      reading.dialect.board.name(), reading.dialect.zero_based, reading.one_based,
      options.input.bottom_first,
      !reading.line_scores_are_given    ? "auto"
      : scores == LineScores::kOptional ? "optional"
                                        : fmt::to_string(scores == LineScores::kAlways),
      static_cast<int>(reading.format), reading.column, fmt::join(options.input.positions, "/"),
      question.query.weak, question.max_depth.value_or(-1), question.seconds, question.nodes,
      fmt::join(fields, ","), static_cast<int>(options.format), options.shard.number,
      options.shard.count, options.input.layout_flags);
}

std::string more_settings_of(const SolveOptions& options) {
  const Query& query = options.question.query;
  std::string text =
      fmt::format("show {} compat {} review  delimiter {}{}", options.show, options.as_pons,
                  static_cast<int>(options.input.reading.delimiter.value_or(0)),
                  options.reviews ? " games" : "");
  if (const auto& player = options.question.player)
    text += fmt::format(" level {} seed {}", player->level, player->seed);
  // How the search goes changes no score, but it does change bounds, estimates and counts of nodes.
  if (!options.is_limited() && !options.has(Field::kNodes)) return text;
  return text + fmt::format(" book {} no-book {} driver {} first-guess {}",
                            fmt::join(options.books, ","), options.no_book,
                            static_cast<int>(query.driver),
                            query.first_guess ? fmt::to_string(*query.first_guess) : "auto");
}

}  // namespace

JobDescription SolveOptions::job() const {
  const Dialect& dialect = input.reading.dialect;
  std::string asked = dialect.board.name() + (question.query.weak ? ", outcomes" : ", scores") +
                      (dialect.zero_based ? ", zero-based" : "");
  for (const std::string& position : input.positions)
    asked += fmt::format(", {} '{}'", is_one_game ? "game" : "position", trim(position));
  return {asked, input.paths_to_read(), shard, settings_of(*this), more_settings_of(*this)};
}

std::optional<SolveOptions> parse_options(int argc, char** argv, Console& console) {
  SolveOptions options;
  CommandLine command_line("solve", "Solve Connect-4 positions exactly.", kExamples);
  options.input.add_to(command_line);
  add_search_options(command_line, options);
  add_output_options(command_line, options);
  Player player;
  std::string games;
  add_game_options(command_line, player, games);
  add_serving_options(command_line, options.serving);
  options.machine.add_to(command_line, console);
  console.add_remedies(input_remedies());
  console.add_remedies({{kContradiction, "; `verify --book` checks a book"},
                        {kBookOfOtherBoard, "; --board sets the size"},
                        {checkpoint::kOtherJob, "; name another file, or remove that one"},
                        {kCannotResume, "; leave out --resume to start afresh"},
                        {kCanResume, "; --resume goes on from there"},
                        {kResumeNeedsFiles, "--resume", "resuming"},
                        {kFieldNeedsDistances, "--weak", "a weak search"},
                        {kColumnLeftOut, "; --format jsonl keeps all"}});
  options.input.reading.needs_scores = false;
  if (!command_line.parse(argc, argv)) return std::nullopt;
  if (!command_line.has("--format") && !options.show && !options.as_pons)
    options.format = format_of_name(options.output);
  if (!command_line.has("--output-layout") && !options.input.layout_name.empty())
    options.array_layout = layout_named(options.input.layout_name);
  check_usage(command_line, options);
  if (command_line.has("--play") || command_line.has("--level")) options.question.player = player;
  if (!games.empty()) choose_games(command_line, games, options);
  options.complete();
  return options;
}

}  // namespace fourfold::core
