#include "results.hpp"

#include "checking/verify/reports.hpp"
#include "game/notation/moves.hpp"
#include "plumbing/base/format.hpp"
#include "reproduce.hpp"

namespace fourfold::core {

Results::Results(const VerifyOptions& options, Console& console) : options_(options) {
  const Printer print = [this, &console](const std::string& lines) {
    console.deliver(out_, lines);
  };
  const Printer aside = [&console](const std::string& lines) {
    if (!console.is_quiet()) console.print(lines.substr(0, lines.size() - 1));
  };
  const Reproducer reproduce = [&options](const Witness& witness) {
    return command_to_reproduce(options, witness);
  };
  if (std::error_code error; !options.baseline.empty()) {
    if (options.baseline == "-" || std::filesystem::exists(options.baseline, error) || error) {
      baseline_.emplace(options.baseline, Console::throw_if_interrupted);
    } else {
      baseline_.emplace();
      console.print("verify: there is no baseline " + printable(options.baseline) +
                    " yet, so every failure is new");
    }
  }
  if (!options.failures.empty())
    failures_.emplace(options.failures, options.input.reading.dialect.zero_based);
  if (!options.junit.empty()) reports_.push_back(make_junit_report(options.junit, reproduce));
  if (!options.report.empty()) {
    const Printer write = [&file = report_file_.emplace(options.report)](const std::string& lines) {
      file.write(lines);
    };
    reports_.push_back(options.as_jsonl ? make_jsonl_report(write, reproduce)
                                        : make_text_report(write, write, reproduce));
  }
  reports_.push_back(options.as_jsonl && !report_file_ ? make_jsonl_report(print, reproduce)
                                                       : make_text_report(print, aside, reproduce));
}

void Results::count(const std::vector<Verdict>& verdicts, const Record& record) {
  const std::uint64_t failed_before = tally_.failed;
  for (const Verdict& verdict : verdicts) {
    if (verdict.result == Verdict::Result::kPassed) ++tally_.passed;
    if (verdict.result == Verdict::Result::kFailed) {
      ++tally_.failed;
      traits_[verdict.engine].add_failure(verdict.traits);
    }
    if (const auto ours = options_.engine_commands.empty() ? verdict.actual : verdict.expected)
      traits_[verdict.engine].add_input(traits_of(record.position, ours));
    if (auto move = verdict.graded) {
      move->text = verdict.position;
      grades_[verdict.engine].add(*move);
    }
    if (baseline_) baseline_->add(verdict);
    for (const auto& report : reports_) report->add(verdict);
  }
  if (failures_ && tally_.failed > failed_before) failures_->add(record);
  stop_if_enough();
}

void Results::add(const Verdict& fault) {
  stop_if_enough();  // Other threads may still bring faults.
  ++uncounted_faults_;
  for (const auto& report : reports_) report->add(fault);
  if (failures_ && fault.witness) {
    const Position& position = fault.witness->position;
    failures_->add(
        {format_position(position, options_.input.reading.dialect.zero_based), position});
  }
  stop_if_enough();
}

void Results::add(const Summary& summary) {
  tally_.passed += summary.passed;
  tally_.failed += summary.failed;
  uncounted_faults_ = 0;
  recapitulate(summary);
}

void Results::recapitulate(Summary summary) {
  if (options_.certify && summary.passed + summary.failed > 0)
    summary.remark +=
        summary.is_independent ? "; independent of the search" : "; relies on the search";
  for (const auto& report : reports_) report->add(summary);
}

void Results::finish(const std::string& trouble) {
  tally_.failed += std::exchange(uncounted_faults_, 0);
  // A run that broke off with nothing to show leaves an earlier list of failures as it is.
  if (failures_ && (trouble.empty() || tally_.failed > 0)) failures_->commit();
  for (const auto& report : reports_) {
    for (const auto& [engine, grades] : grades_) report->grade(engine, grades);
    for (const auto& [engine, traits] : traits_) {
      if (!traits.describe().empty()) report->generalise(engine, traits);
    }
    if (baseline_) report->compare(baseline_->comparison());
    report->finish(tally_, trouble);
  }
  // A run that has checked nothing leaves an earlier report too.
  if (report_file_ && tally_.passed + tally_.failed > 0) report_file_->commit();
}

void Results::judge(Console& console) const {
  if (options_.fails_only_on_new ? !baseline_->comparison().newly_failing.empty()
                                 : tally_.failed > 0)
    console.raise_exit_code(kExitWrongResult);
  for (const auto& [engine, grades] : grades_) {
    const double rate = grades.total.blunder_share().share;
    if (rate <= options_.max_blunder_rate) continue;
    console.fail(
        kExitWrongResult,
        fmt::format("{:.4g}% of {} are blunders, and --max-blunder-rate is {:.4g}%", 100 * rate,
                    printable(with_engine("the moves", engine)), 100 * options_.max_blunder_rate));
  }
}

void Results::stop_if_enough() const {
  const std::uint64_t failed = tally_.failed + uncounted_faults_;
  if (failed >= options_.max_failures)
    throw StopEarly{fmt::format("--max-failures is {}", options_.max_failures)};
}

}  // namespace fourfold::core
