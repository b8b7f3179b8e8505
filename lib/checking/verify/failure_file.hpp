#pragma once

#include "checking/verify/verdict.hpp"
#include "plumbing/system/file.hpp"

namespace fourfold::core {

/// The failing positions of a run, with their expected scores, as input for the next run.
class FailureFile {
 public:
  /// The file appears on `commit`, and is empty if nothing has failed.
  FailureFile(const std::string& path, bool zero_based) : file_(path), zero_based_(zero_based) {}

  void add(const std::string& position, const std::optional<KnownScore>& known) {
    if (std::exchange(is_empty_, false) && zero_based_) file_.write("# zero-based\n");
    if (known && known->weak) {
      with_outcomes_ += input_line(position, known) + '\n';
    } else {
      file_.write(input_line(position, known) + '\n');
    }
  }

  void commit() {
    if (!with_outcomes_.empty()) file_.write("# weak\n" + with_outcomes_);
    file_.commit();
  }

 private:
  ReplacementFile file_;
  bool zero_based_;
  bool is_empty_ = true;
  std::string with_outcomes_;  // These come last, since `# weak` holds to the end of a file.
};

}  // namespace fourfold::core
