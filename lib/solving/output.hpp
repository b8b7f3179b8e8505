#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "system/file.hpp"

namespace fourfold {

constexpr Cause kCannotResume{"cannot resume"};
constexpr Cause kResumeNeedsFiles{"resume needs files"};

struct OutputRequest {
  std::string path;  ///< Empty for standard output.
  bool resume = false;
  bool has_quoted_rows = false;  ///< A line end inside quotes does not end a row.
  /// All that shapes the rows. A note of version 1 holds only the first part.
  std::string settings;
  std::string more_settings;
  std::vector<std::string> inputs;
};

/// Where a batch's rows go. A hidden note beside the file holds the settings and the inputs'
/// checksums, for a later run to resume it.
class Output {
 public:
  /// Opens and locks the file. To resume, it checks the note and cuts off a torn row. Throws
  /// InputError if the note differs, or if the output is one of the inputs.
  explicit Output(const OutputRequest& request);

  File& file() { return file_; }
  /// Those that an earlier run has left. A header counts as one.
  [[nodiscard]] std::uint64_t rows_present() const { return rows_present_; }

  /// While the file holds other work, which only a first result may cost, it keeps the text back
  /// and gives true.
  bool holds_back(std::string_view text);
  /// Replaces any such work by what was kept back.
  void start();

 private:
  File file_;
  std::uint64_t rows_present_ = 0;
  bool is_started_ = true;
  std::string note_path_;
  std::string note_;
  std::string held_back_;
};

/// Throws InputError if the two are one file, under any names. `role` is what the other one is.
void refuse_as_output(const std::string& output, const std::string& other, const char* role);

}  // namespace fourfold
