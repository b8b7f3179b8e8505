#include "results.hpp"

#include "base/format.hpp"
#include "notation/moves.hpp"
#include "reproduce.hpp"
#include "verify/reports.hpp"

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
  if (!options.baseline.empty()) baseline_.emplace(options.baseline, Console::throw_if_interrupted);
  if (!options.failures.empty())
    failures_.emplace(options.failures, options.input.reading.dialect.zero_based);
  if (!options.junit.empty()) reports_.push_back(make_junit_report(options.junit, reproduce));
  reports_.push_back(options.as_jsonl ? make_jsonl_report(print, reproduce)
                                      : make_text_report(print, aside, reproduce));
}

void Results::count(const std::vector<Verdict>& verdicts, const Record& record) {
  const std::uint64_t failed_before = tally_.failed;
  for (const Verdict& verdict : verdicts) {
    if (verdict.result == Verdict::Result::kPassed) ++tally_.passed;
    if (verdict.result == Verdict::Result::kFailed) ++tally_.failed;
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
    if (baseline_) report->compare(baseline_->comparison());
    report->finish(tally_, trouble);
  }
}

void Results::stop_if_enough() const {
  const std::uint64_t failed = tally_.failed + uncounted_faults_;
  if (failed >= options_.max_failures)
    throw StopEarly{fmt::format("--max-failures is {}", options_.max_failures)};
}

}  // namespace fourfold::core
