#include "books/book/book.hpp"
#include "checking/verify/prover.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/system/overwriting.hpp"
#include "verify.hpp"

namespace fourfold::core {
namespace {

void verify_positions(const VerifyOptions& options, Console& console, Results& results) {
  Inputs inputs = options.input.open(console, options.machine.memory());
  PositionChecks checks = options.checks;
  checks.solver = {options.input.reading.dialect.board, options.machine.threads(),
                   options.machine.memory()};
  checks.observer = console.observer();
  checks.on_waiting_for_input = [&] { console.rest(); };
  checks.on_refusal = [&](const Record& row) { console.complain(kExitRefused, row.refusal()); };
  checks.advise = [&](const Problem& advice) { console.note(console.remedies().explain(advice)); };
  if (!checks.random) options.input.greet_if_interactive(console);
  check_positions(inputs, checks, results);
}

std::optional<Baseline> open_baseline(const std::string& path, Console& console) {
  if (path.empty()) return std::nullopt;
  if (std::error_code error; path == "-" || std::filesystem::exists(path, error) || error)
    return Baseline(path, Console::throw_if_interrupted);
  console.print("verify: there is no baseline " + printable(path) +
                " yet, so every failure is new");
  return Baseline();
}

/// Raises the exit code if the failures, or the blunders, are more than the options allow.
void set_exit_code(const Results& results, const VerifyOptions& options, Console& console) {
  if (options.fails_only_on_new ? !results.baseline->comparison().newly_failing.empty()
                                : results.tally.failed > 0)
    console.raise_exit_code(kExitWrongResult);
  for (const auto& [engine, grades] : results.grades) {
    const double rate = grades.total.blunder_share().share;
    if (rate <= options.max_blunder_rate) continue;
    console.fail(
        kExitWrongResult,
        fmt::format("{:.4g}% of {} are blunders, and --max-blunder-rate is {:.4g}%", 100 * rate,
                    printable(with_engine("the moves", engine)), 100 * options.max_blunder_rate));
  }
  if (results.tally.passed + results.tally.failed == 0) console.fail(kExitRefused, kNothingToCheck);
}

void run(const VerifyOptions& options, Console& console) {
  const auto command = !options.books.empty()      ? verify_book
                       : !options.to_prove.empty() ? write_proof
                       : !options.proofs.empty()   ? verify_proof
                                                   : verify_positions;
  console.add_remedies(
      {{kEngineGivesOutcomes, "; --weak compares only win, draw or loss"},
       {kEngineGivesColumns,
        "; --best-move checks an engine that plays a column, and --grade grades it"},
       {kScoresAreOutcomes, "; --weak compares only those"},
       {kEnoughFailures, "--max-failures", "the limit on failures"},
       {kEngineIsImperfect, "; --grade says how often it does"},
       {kEngineGivesAnalyses, "; run the engine without -a, or its like"},
       {kProofTooLarge, ", which --proof-limit sets"},
       {proof::kProofNeedsMemory, "--memory", "the memory limit"},
       {kNotAReport, ", as --format jsonl writes it"}});
  work_guard().is_foreign_book = looks_like_book;
  File out = File::standard_output();
  ReportOptions report = options.report;
  report.print = [&](const std::string& lines) { console.deliver(out, lines); };
  report.print_aside = [&](const std::string& lines) {
    if (!console.is_quiet()) console.print(lines.substr(0, lines.size() - 1));
  };
  report.reproduce = [&](const Witness& witness) { return command_to_reproduce(options, witness); };
  Results results(report, open_baseline(options.baseline, console));
  std::string trouble;
  try {
    command(options, console, results);
  } catch (const StopEarly& stop) {
    trouble = kStoppedEarly;
    console.fail(kExitWrongResult, trouble + ": " + console.remedies().explain(stop.reason));
  } catch (const Interrupted&) {
    results.finish(kInterrupted);
    throw;
  } catch (const std::exception& error) {
    results.finish(console.remedies().explain(error));
    throw;
  }
  results.finish(trouble);
  set_exit_code(results, options, console);
}

}  // namespace
}  // namespace fourfold::core

int main(int argc, char** argv) {
  fourfold::core::Console console("verify");
  return console.run([&] {
    if (const auto options = fourfold::core::parse_options(argc, argv, console))
      fourfold::core::run(*options, console);
  });
}
