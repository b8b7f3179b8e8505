#pragma once

#include "long_solve/checkpoint/snapshot.hpp"
#include "plumbing/jobs/batch.hpp"
#include "plumbing/jobs/job_description.hpp"
#include "plumbing/system/file.hpp"

namespace fourfold::core::checkpoint {

constexpr Cause kOtherJob{"checkpoint of another job"};

/// A game's solver, as a checkpoint sees it.
class Resumable {
 public:
  virtual ~Resumable() = default;

  /// Whether the game can have such a test.
  [[nodiscard]] virtual bool is_possible(const Test& test) const = 0;
  /// Whether the target is reached; nothing if so many nodes do not tell.
  virtual std::optional<bool> search(const Test& test, std::uint64_t nodes,
                                     const ThreadContext& context) = 0;
  /// These two take up the work of earlier runs.
  virtual void learn(const Result& result) = 0;
  virtual void reopen(const std::vector<OpenTest>& /*tests*/) {}
  /// The results and open tests so far, and the nodes of this run.
  virtual Snapshot snapshot() = 0;
};

/// Another version of the solver may have had a fault, so this teaches its results to a solver that
/// knows nothing yet, and checks them on the way. A sample is searched afresh. The costliest, on
/// which most depends, are worked out again from the others, and left out if that takes long.
/// Returns a note for the user, or throws a FileError that names `source` if a result is false.
std::string audit(const std::string& source, const std::vector<Result>& results, Resumable& solver,
                  int threads, const Observer& observer);

/// Keeps a solver's work in a file. Each save replaces it whole, so no kill can leave it damaged.
class Checkpoint {
 public:
  struct Setup {
    std::string path;  ///< If it is empty, nothing is kept.
    JobDescription job;
    std::string output;
    int solver_version = 1;
    int threads = 1;
    Notify note = ignore_note;
    Observer observer = ignore_progress;
  };

  /// Has the solver, which must not have searched yet, take up what earlier runs saved. Throws
  /// InputError if the file is another job's, an input or the output, and FileError if it is
  /// damaged, in use, or cannot be written.
  Checkpoint(Setup setup, Resumable& solver);

  [[nodiscard]] double seconds_of_earlier_runs() const { return 1e-3 * earlier_.milliseconds; }

  /// Saves if so much time has passed since the last save that losing it would matter.
  void save_if_due();
  void save_on_failure(const std::function<void()>& work);
  /// The last save, given the positions that were answered and those that a limit has cut short.
  void finish(std::uint64_t answered, std::uint64_t limits_expired);

 private:
  /// Unless `always`, only if there has been a search since the last save.
  void save(bool always, bool says_so);

  Setup setup_;
  Resumable& solver_;
  Snapshot earlier_;  // Only its job and its totals are kept.
  std::size_t results_at_start_ = 0;
  std::uint64_t nodes_saved_ = 0;
  std::optional<ReplacementFile> draft_;  // Always open, since its lock keeps other runs out.
  Stopwatch watch_;
  double next_save_;
};

}  // namespace fourfold::core::checkpoint
