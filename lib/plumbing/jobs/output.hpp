#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "plumbing/base/error.hpp"
#include "plumbing/jobs/job_description.hpp"
#include "plumbing/system/file.hpp"

namespace fourfold::core {

constexpr Cause kCannotResume{"cannot resume"};
constexpr Cause kResumeNeedsFiles{"resume needs files"};

struct OutputRequest {
  std::string path;  ///< Empty or `-` for standard output.
  bool resume = false;
  bool has_quoted_rows = false;  ///< A line end inside quotes does not end a row.
  JobDescription job;
};

/// Where a batch's rows go. A hidden note beside the file holds the settings and the inputs'
/// checksums, for a later run to resume it.
class Output {
 public:
  /// Opens and locks the file. Throws InputError if it is one of the inputs, or is to be resumed
  /// and the note differs.
  explicit Output(const OutputRequest& request);
  explicit Output(File scratch) : file_(std::move(scratch)) {}

  File& file() { return file_; }
  /// Those that an earlier run has left. A header counts as one.
  [[nodiscard]] std::uint64_t rows_present() const { return rows_present_; }
  /// Goes through them. Only after the last is a torn row behind it cut off.
  std::optional<std::string> next_kept_row();
  /// Whether they are from before outputs said if they are weak, or count from 0.
  [[nodiscard]] bool is_unmarked() const { return is_unmarked_; }
  [[noreturn]] void refuse_to_resume(std::string_view fault);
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
  /// The whole rows of a file, up to the zeros that a power cut can leave.
  struct EarlierRows {
    File file;
    bool has_quotes = false;
    std::string buffer;
    std::size_t start = 0;
    std::uint64_t bytes = 0;

    std::optional<std::string> next();
  };

  void check_note(const OutputRequest& request, const std::string& inputs);

  File file_;
  std::optional<EarlierRows> earlier_;
  bool is_unmarked_ = false;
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
