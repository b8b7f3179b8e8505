#include "verify.hpp"

#include "game/notation/outcome.hpp"
#include "plumbing/base/parsing.hpp"
#include "plumbing/system/overwriting.hpp"

namespace fourfold::core {
namespace {

constexpr const char* kExamples =
    R"(  verify positions.txt                            lines of `position [score]`
  verify --random 1000 --seed 7 --plies 14..40
  verify positions.txt --engine './my-solver' --junit results.xml
  verify --book 7x6.book --sample 2000
  verify --prove start -o game.proof ; verify --proof game.proof -p start --score 1)";

double parse_share(std::string_view text) {
  const bool is_percent = text.ends_with('%');
  const double share =
      parse_number<double>(text.substr(0, text.size() - (is_percent ? 1 : 0))).value_or(-1) /
      (is_percent ? 100 : 1);
  if (share >= 0 && share <= 1) return share;
  throw InputError(quote(text) + " is not a share from 0 to 1, or from 0% to 100%");
}

void add_position_options(CommandLine& command_line, VerifyOptions& options) {
  options.input.add_to(command_line);
  command_line.group("Checking positions");
  command_line.flag("-w,--weak", "Compare only win, draw or loss", options.checks.weak);
  command_line.option("--random", "N", "Check N random positions",
                      [&](const std::string& text) { options.checks.random = parse_count(text); });
  add_sampling_options(command_line, options.checks.sampling);
}

void add_engine_options(CommandLine& command_line, VerifyOptions& options) {
  command_line.group("Checking an engine");
  command_line.repeatable_option("--engine", "COMMAND",
                                 "Check this solver, which answers a line of moves with its score",
                                 options.checks.engine_commands);
  command_line.flag("--best-move", "The engine answers with a column to play instead",
                    options.checks.engine.gives_moves);
  command_line.flag(
      "--grade", "The engine plays a column, and its mistakes are counted by ply",
      [&] { options.checks.engine.gives_moves = options.checks.engine.is_graded = true; });
  command_line.option(
      "--max-blunder-rate", "SHARE", "Fail a grade with more blunders, such as 0.05 or 5%",
      [&](const std::string& text) { options.max_blunder_rate = parse_share(text); });
  command_line.flag("--no-book", "Search for our scores, and take none from the shipped book",
                    options.checks.no_book);
  command_line.option(
      "--timeout", "S", "Seconds after which a silent engine hangs; default: 30",
      [&](const std::string& text) { options.checks.engine.timeout = parse_seconds(text); });
}

void add_book_options(CommandLine& command_line, VerifyOptions& options) {
  command_line.group("Checking a book");
  command_line.repeatable_option("-b,--book", "FILE", "Check a book or a strategy", options.books);
  command_line.option("--sample", "N|all",
                      "Positions of the book's deepest ply to solve afresh; default: 200",
                      [&](const std::string& text) {
                        options.book_sample = text == "all" ? kWholePly : parse_count(text);
                      });
  command_line.option("--journal", "FILE",
                      "Where the sample's progress is kept; for `all`, by default in this folder",
                      options.journal);
}

void add_proof_options(CommandLine& command_line, VerifyOptions& options) {
  command_line.group("Proofs");
  command_line.flag("--certify",
                    "Prove each score to a checker that shares nothing with the search",
                    options.checks.certify);
  command_line.option("--prove", "POSITION", "Write a proof of this position's score",
                      options.to_prove);
  command_line.option("--proof-limit", "N", "Most choices in each strategy; default: no limit",
                      [&](const std::string& text) { options.proof_limit = parse_count(text, 1); });
  command_line.repeatable_option("--proof", "FILE", "Check a proof, by the rules alone",
                                 options.proofs);
  command_line.option(
      "--score", "N|win|draw|loss", "What the proof must claim, of the position that -p gives",
      [&](const std::string& text) {
        const auto outcome = parse_outcome(text);
        options.score = {outcome ? *outcome : parse_int(text, -Board::kMaxBits, Board::kMaxBits),
                         outcome.has_value()};
      });
}

void add_report_options(CommandLine& command_line, VerifyOptions& options) {
  command_line.group("Reports");
  command_line.option("-o,--output", "FILE", "Where to write the report, or with --prove the proof",
                      options.output);
  command_line.option("--format", "text|jsonl", "Output format", [&](const std::string& text) {
    options.report.as_jsonl = parse_choice<bool>(text, {{"text", false}, {"jsonl", true}});
  });
  command_line.option("--junit", "FILE", "Also write the results as JUnit XML",
                      options.report.junit);
  command_line.option("--failures", "FILE", "Save the failing positions, as input for another run",
                      options.report.failures);
  command_line.option("--baseline", "REPORT", "Compare with an earlier run's report in jsonl",
                      options.baseline);
  command_line.option(
      "--fail-on", "any|new", "Which failures give exit code 1; default: any",
      [&](const std::string& text) {
        options.fails_only_on_new = parse_choice<bool>(text, {{"any", false}, {"new", true}});
      });
  command_line.option("--max-failures", "N", "Stop after N failures", [&](const std::string& text) {
    options.report.max_failures = parse_count(text, 1);
  });
}

void check_combinations(const CommandLine& command_line) {
  command_line.forbid_together("--random", {"FILE", "--position", "--book"});
  command_line.forbid_together("--book",
                               {"FILE", "--position", "--weak", "--engine", "--baseline"});
  for (const char* about_proofs : {"--prove", "--proof"}) {
    command_line.forbid_together(about_proofs,
                                 {"FILE", "--certify", "--engine", "--random", "--book", "--shard",
                                  "--baseline", "--failures", "--max-failures"});
  }
  command_line.forbid_together("--proof", {"--prove", "--weak"});
  command_line.forbid_together("--prove", {"--position"});
  command_line.forbid_together("--certify", {"--engine", "--journal"});
  for (const auto& [option, needed] : {std::pair{"--sample", "--book"},
                                       {"--journal", "--book"},
                                       {"--plies", "--random"},
                                       {"--all", "--random"},
                                       {"--timeout", "--engine"},
                                       {"--best-move", "--engine"},
                                       {"--grade", "--engine"},
                                       {"--score", "--proof"},
                                       {"--prove", "--output"},
                                       {"--max-blunder-rate", "--grade"},
                                       {"--no-book", "--engine"},
                                       {"--proof-limit", "--prove"}}) {
    command_line.require_with(option, {needed});
  }
  command_line.require_with("--seed", {"--random", "--book"});
}

void protect_inputs(const VerifyOptions& options) {
  std::vector<std::string> inputs = options.input.paths_to_read();
  inputs.push_back(options.baseline);
  inputs.insert(inputs.end(), options.proofs.begin(), options.proofs.end());
  inputs.insert(inputs.end(), options.books.begin(), options.books.end());
  for (const std::string& output :
       {options.report.junit, options.report.failures, options.report.path, options.journal, {"-"}})
    refuse_as_output(output, inputs);
  if (!options.report.junit.empty() && options.report.junit == options.report.failures)
    throw InputError("--junit and --failures name the same file");
  if (!options.output.empty() &&
      (options.output == options.report.junit || options.output == options.report.failures))
    throw InputError("-o names the same file as --junit or --failures");
}

}  // namespace

std::optional<VerifyOptions> parse_options(int argc, char** argv, Console& console) {
  VerifyOptions options{.program = argv[0]};
  CommandLine command_line("verify", "Check Connect-4 scores, solvers, books and proofs.",
                           kExamples);
  add_position_options(command_line, options);
  add_engine_options(command_line, options);
  add_book_options(command_line, options);
  add_proof_options(command_line, options);
  add_report_options(command_line, options);
  options.machine.add_to(command_line, console);
  command_line.option("--shard", "I/N", "Check the I-th of N parts of the positions or the sample",
                      [&](const std::string& text) { options.checks.shard = parse_shard(text); });
  console.add_remedies(input_remedies());
  if (!command_line.parse(argc, argv)) return std::nullopt;
  check_combinations(command_line);
  if (options.to_prove.empty() && options.output != "-") options.report.path = options.output;
  if (!command_line.has("--format"))
    options.report.as_jsonl = options.report.path.ends_with(".jsonl");
  if (options.fails_only_on_new && options.baseline.empty())
    throw InputError("--fail-on new needs --baseline");
  protect_inputs(options);
  // An unset variable in a script must not turn the check of an engine into one that passes.
  for (const std::string& command : options.checks.engine_commands) {
    if (trim(command).empty()) throw InputError("--engine: the command is empty");
  }
  if (!options.proofs.empty() && options.input.positions.size() > 1)
    throw InputError("--proof takes one --position");
  options.has_board = command_line.has("--board") || command_line.has("--connect");
  options.checks.zero_based = options.report.zero_based = options.input.reading.dialect.zero_based;
  options.report.tells_independence = options.checks.certify;
  return options;
}

}  // namespace fourfold::core
