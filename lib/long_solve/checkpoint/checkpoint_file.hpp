#pragma once

// The file of docs/long-solves.md.

#include <functional>
#include <optional>
#include <string>

#include "long_solve/checkpoint/work.hpp"
#include "plumbing/base/progress.hpp"
#include "plumbing/system/file.hpp"

namespace fourfold::core::checkpoint {

constexpr Cause kOtherJob{"checkpoint of another job"};

struct Job {
  std::string description;  ///< Only a job with the same one may continue the work.
  /// Whether the game can have such a test.
  std::function<bool(const Test&)> is_possible;
  int solver_version = 1;
};

/// Throws InputError if a checkpoint would replace the output, which need not exist yet.
void require_apart(const std::string& checkpoint, const std::string& output);

std::string encode(const Job& job, const Work& work);
/// No bytes are no work. Throws InputError for another job's file, and FileError for a damaged one.
Work decode(const Job& job, const FileContents& file);

/// A checkpoint that is in use. Each save replaces it whole, so no kill can leave it damaged.
class CheckpointFile {
 public:
  /// Throws FileError if the file cannot be written, or another process is using it.
  CheckpointFile(std::string path, Job job);

  /// What earlier runs saved. Throws as `decode` does, unless work may be replaced.
  [[nodiscard]] Work load() const;
  /// Whether so much time has passed since the last save that losing it would matter.
  [[nodiscard]] bool is_due() const { return watch_.seconds() >= next_save_; }
  void save(const std::function<Work()>& work);

 private:
  void start_draft() { draft_.emplace(path_, Earlier::kOwnWork); }

  std::string path_;
  Job job_;
  std::optional<ReplacementFile> draft_;  // Always open, since its lock keeps other runs out.
  Stopwatch watch_;
  double next_save_;
};

}  // namespace fourfold::core::checkpoint
