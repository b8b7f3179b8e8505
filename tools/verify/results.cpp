#include "results.hpp"

#include "base/text.hpp"
#include "verify/reports.hpp"

namespace fourfold {
namespace {

/// `solve` from the folder that this program was started from, with any prefix that it has.
std::string solve_beside(std::string program) {
  constexpr std::string_view kOwnName = "verify";
  if (!program.ends_with(kOwnName)) return "solve";
  return program.replace(program.size() - kOwnName.size(), kOwnName.size(), "solve");
}

std::string command_to_reproduce(const VerifyOptions& options, const Witness& witness) {
  const Board board = witness.position.board();
  const std::string position =
      (board == Board() ? "" : " --board " + board.name()) + " -p " + shell_word(witness.text);
  if (!options.book.empty()) {
    const std::string solve = shell_word(solve_beside(options.program)) + position;
    return solve + " -b " + shell_word(options.book) + "; " + solve + " --no-book";
  }
  return shell_word(options.program) + position + (options.weak ? " --weak" : "") +
         (options.engine.command.empty() ? "" : " --engine " + shell_word(options.engine.command));
}

}  // namespace

Results::Results(const VerifyOptions& options, Console& console) {
  const Printer print = [this, &console](const std::string& lines) {
    console.deliver(out_, lines);
  };
  const Printer aside = [&console](const std::string& lines) {
    if (!console.is_quiet()) console.print(lines.substr(0, lines.size() - 1));
  };
  const Reproducer reproduce = [&options](const Witness& witness) {
    return command_to_reproduce(options, witness);
  };
  if (!options.junit.empty()) reports_.push_back(make_junit_report(options.junit, reproduce));
  reports_.push_back(options.as_jsonl ? make_jsonl_report(print, reproduce)
                                      : make_text_report(print, aside, reproduce));
}

void Results::count(const Verdict& verdict) {
  if (verdict.result == Verdict::Result::kPassed) ++tally_.passed;
  if (verdict.result == Verdict::Result::kFailed) ++tally_.failed;
  add(verdict);
}

void Results::add(const Verdict& fault) {
  for (const auto& report : reports_) report->add(fault);
}

void Results::add(const Summary& summary) {
  tally_.passed += summary.passed;
  tally_.failed += summary.failed;
  for (const auto& report : reports_) report->add(summary);
}

void Results::finish(const std::string& trouble) {
  for (const auto& report : reports_) report->finish(tally_, trouble);
}

}  // namespace fourfold
