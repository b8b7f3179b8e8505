#pragma once

#include <memory>
#include <vector>

#include "options.hpp"
#include "verify/verdict.hpp"

namespace fourfold {

/// Counts the results, and passes them to the reports that the options ask for.
class Results {
 public:
  Results(const VerifyOptions& options, Console& console);

  /// A position that counts as passed or failed by itself.
  void count(const Verdict& verdict);
  /// A fault that a summary will count.
  void add(const Verdict& fault);
  void add(const Summary& summary);
  void finish(const std::string& trouble = "");

  [[nodiscard]] const Tally& tally() const { return tally_; }

 private:
  File out_ = File::standard_output();
  std::vector<std::unique_ptr<Report>> reports_;
  Tally tally_;
};

}  // namespace fourfold
