#pragma once

#include <mutex>

#include "amazons/exact/solver.hpp"
#include "long_solve/checkpoint/checkpoint_file.hpp"
#include "long_solve/checkpoint/results.hpp"

namespace fourfold::core::amazons {

/// A solver's costly results, in a checkpoint. They are all that a later run needs: the order of
/// the moves depends only on the position, so the search passes over them to where it was.
class SavedFindings {
 public:
  /// Throws as CheckpointFile does.
  SavedFindings(const std::string& path, const std::string& job);

  /// Must come first. If the results are another version's, it checks them as `checkpoint::audit`
  /// does, and returns the note.
  std::optional<std::string> audit(int threads, std::size_t memory, const Observer& observer);
  /// Before any search. Returns the seconds that earlier runs have spent.
  double teach(Solver& solver);
  /// Any thread may call.
  void add(const Finding& finding);

  [[nodiscard]] bool is_due() const { return file_.is_due(); }
  /// Whether this run has added a result. No thread may be searching.
  [[nodiscard]] bool has_grown() const { return has_grown_; }
  /// Unless nothing is new. `nodes` are those of this run. False if there is nothing to keep.
  bool save(std::uint64_t nodes);

 private:
  std::string name_;
  checkpoint::CheckpointFile file_;
  checkpoint::Work earlier_;
  Stopwatch watch_;
  std::mutex mutex_;
  checkpoint::Results results_;
  bool has_news_ = false;
  bool has_grown_ = false;
};

}  // namespace fourfold::core::amazons
