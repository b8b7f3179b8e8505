#pragma once

#include <map>

#include "checking/verify/failure_file.hpp"
#include "checking/verify/junit_report.hpp"
#include "checking/verify/report_entries.hpp"

namespace fourfold::core {

/// Ends a run of which enough has been seen.
struct StopEarly {
  Problem reason;
};
constexpr Cause kEnoughFailures{"enough failures"};

/// Where results go. An empty path writes no file.
struct ReportOptions {
  std::string path;
  std::string junit;
  std::string failures;
  bool as_jsonl = false;  ///< The report at `path` or, without one, what is printed.
  bool zero_based = false;
  bool tells_independence = false;
  std::uint64_t max_failures = UINT64_MAX;

  std::function<void(const std::string& lines)> print;
  /// For what a printed report can do without.
  std::function<void(const std::string& lines)> print_aside;
  /// Gives the command that shows a witness's fault again.
  std::function<std::string(const Witness&)> reproduce;
};

/// Counts and reports the results of a run, from one thread at a time. It throws StopEarly at the
/// last failure that is allowed.
class Results {
 public:
  Results(const ReportOptions& options, std::optional<Baseline> earlier);

  /// A position that counts as passed or failed by itself.
  void count(const std::vector<Verdict>& verdicts, const Record& record);
  /// A check of many positions adds each fault as it is found, and the rest by its summary.
  void add(const Verdict& fault);
  void add(const Summary& summary);
  /// A summary of positions that have been counted already.
  void recapitulate(Summary summary);
  void finish(const std::string& trouble);

  Tally tally;
  std::optional<Baseline> baseline;
  std::map<std::string, Grades> grades;  ///< By engine.

 private:
  void report(const Verdict& verdict);
  void write(const ReportEntry& entry);
  void stop_if_enough() const;

  ReportOptions options_;
  std::optional<ReplacementFile> file_;
  std::optional<JUnitReport> junit_;
  std::optional<FailureFile> failures_;
  std::map<std::string, CommonTraits> traits_;  // By engine.
  int drawings_ = 0;
};

}  // namespace fourfold::core
