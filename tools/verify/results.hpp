#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "checking/verify/baseline.hpp"
#include "checking/verify/failure_file.hpp"
#include "checking/verify/verdict.hpp"
#include "files/records/record.hpp"
#include "options.hpp"

namespace fourfold::core {

/// Ends a run of which enough has been seen.
struct StopEarly {
  std::string reason;
};

/// Counts the results, and passes them to the reports that the options ask for. It throws StopEarly
/// at the last failure that they allow.
class Results {
 public:
  Results(const VerifyOptions& options, Console& console);

  /// A position that counts as passed or failed by itself.
  void count(const std::vector<Verdict>& verdicts, const Record& record);
  /// A fault that a summary will count.
  void add(const Verdict& fault);
  void add(const Summary& summary);
  /// A summary of positions that have been counted already.
  void recapitulate(Summary summary);
  void finish(const std::string& trouble = "");

  /// Raises the exit code if the failures, or the blunders, are more than the options allow.
  void judge(Console& console) const;

  [[nodiscard]] const Tally& tally() const { return tally_; }

 private:
  void stop_if_enough() const;

  const VerifyOptions& options_;
  File out_ = File::standard_output();
  std::optional<ReplacementFile> report_file_;
  std::optional<Baseline> baseline_;
  std::optional<FailureFile> failures_;
  std::vector<std::unique_ptr<Report>> reports_;
  std::map<std::string, Grades> grades_;        // By engine.
  std::map<std::string, CommonTraits> traits_;  // By engine.
  Tally tally_;
  std::uint64_t uncounted_faults_ = 0;
};

}  // namespace fourfold::core
