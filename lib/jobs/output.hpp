#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "system/file.hpp"

namespace fourfold::core {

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
  /// Whether the note lets a later run go on from the rows that are written.
  [[nodiscard]] bool can_be_resumed() const { return can_be_resumed_; }

  /// While the file holds other work, which only a first result may cost, the rows are kept back.
  /// After a write has failed they are dropped, since a gap would put them in the wrong place.
  void write(std::string_view rows);
  /// Replaces any such work by what was kept back.
  void start();
  /// Makes the rows of a named file survive a power cut; false if there are none.
  bool save();

 private:
  File file_;
  std::uint64_t rows_present_ = 0;
  bool is_named_file_ = false;
  bool can_be_resumed_ = false;
  bool is_started_ = true;
  bool has_rows_ = false;
  bool has_gap_ = false;
  std::string note_path_;
  std::string note_;
  std::string held_back_;
};

}  // namespace fourfold::core
