#include "checking/verify/results.hpp"

#include "game/notation/moves.hpp"

namespace fourfold::core {
namespace {

/// More boards than this would bury the list of failures.
constexpr int kMostDrawings = 20;

}  // namespace

Results::Results(const ReportOptions& options, std::optional<Baseline> earlier)
    : baseline(std::move(earlier)), options_(options) {
  if (!options.failures.empty()) failures_.emplace(options.failures, options.zero_based);
  if (!options.junit.empty()) junit_.emplace(options.junit);
  if (!options.path.empty()) file_.emplace(options.path);
}

void Results::count(const std::vector<Verdict>& verdicts, const Record& record) {
  const std::uint64_t failed_before = tally.failed;
  for (const Verdict& verdict : verdicts) {
    if (verdict.result == Verdict::Result::kPassed) ++tally.passed;
    if (verdict.result == Verdict::Result::kFailed) {
      ++tally.failed;
      traits_[verdict.engine].add_failure(verdict.traits);
    }
    if (verdict.input_traits) traits_[verdict.engine].add_input(*verdict.input_traits);
    if (auto move = verdict.graded) {
      move->text = verdict.position;
      grades[verdict.engine].add(*move);
    }
    if (baseline) baseline->add(verdict);
    report(verdict);
  }
  if (failures_ && tally.failed > failed_before) {
    failures_->add(record.is_move_list ? format_moves(record.moves().value(),
                                                      record.position.board(), options_.zero_based)
                                       : record.text,
                   record.known);
  }
  stop_if_enough();
}

void Results::add(const Verdict& fault) {
  stop_if_enough();  // Other threads may still bring faults.
  ++tally.failed;
  report(fault);
  if (failures_ && fault.witness)
    failures_->add(format_position(fault.witness->position, options_.zero_based), std::nullopt);
  stop_if_enough();
}

void Results::add(const Summary& summary) {
  tally.passed += summary.passed;
  recapitulate(summary);
}

void Results::recapitulate(Summary summary) {
  if (options_.tells_independence && summary.passed + summary.failed > 0)
    summary.remark +=
        summary.is_independent ? "; independent of the search" : "; relies on the search";
  if (junit_) junit_->add(summary);
  write(entry_of(summary));
}

void Results::finish(const std::string& trouble) {
  const bool has_checked = tally.passed + tally.failed > 0;
  // A run that broke off with nothing to show leaves an earlier list of failures as it is.
  if (failures_ && (trouble.empty() || tally.failed > 0)) failures_->commit();
  if (junit_) junit_->finish(trouble.empty() && !has_checked ? kNothingToCheck : trouble);
  for (const auto& [engine, marks] : grades) write(entry_of(marks, engine));
  for (const auto& [engine, traits] : traits_) {
    if (!traits.describe().empty()) write(entry_of(traits, engine));
  }
  if (baseline) write(entry_of(baseline->comparison()));
  write(entry_of(tally, trouble));
  // A run that has checked nothing leaves an earlier report too.
  if (file_ && has_checked) file_->commit();
}

/// A witness is drawn under a failure if it says more than the position does, and otherwise aside.
void Results::report(const Verdict& verdict) {
  const auto& witness = verdict.witness;
  const std::string command =
      witness && witness->is_reproducible ? options_.reproduce(*witness) : "";
  std::string details = describe(verdict, command);
  if (junit_) junit_->add(verdict, details);
  if (options_.as_jsonl || verdict.result == Verdict::Result::kFailed)
    write(entry_of(verdict, command));
  if (!witness || drawings_ > kMostDrawings) return;
  const bool is_enough = drawings_++ == kMostDrawings;
  if (is_enough)
    details = "No more boards are drawn; the JSON Lines and JUnit reports have the details.\n";
  if (!is_enough &&
      (!witness->narrowing.empty() || !witness->sequence.empty() || !verdict.engine_output.empty()))
    return write({details});
  if (file_ && !options_.as_jsonl) file_->write(details);
  if (file_ || !options_.as_jsonl) options_.print_aside(details);
}

void Results::write(const ReportEntry& entry) {
  if (file_) file_->write(options_.as_jsonl ? entry.json : entry.text);
  const std::string& lines = options_.as_jsonl && !file_ ? entry.json : entry.text;
  if (!lines.empty()) options_.print(lines);
}

void Results::stop_if_enough() const {
  if (tally.failed < options_.max_failures) return;
  throw StopEarly{
      {"the limit on failures is " + std::to_string(options_.max_failures), kEnoughFailures}};
}

}  // namespace fourfold::core
