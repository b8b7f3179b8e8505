#pragma once

#include <functional>
#include <optional>

#include "long_solve/checkpoint/checkpoint_file.hpp"
#include "long_solve/tracking/outlook.hpp"
#include "long_solve/tracking/tracked_solver.hpp"
#include "options.hpp"
#include "solving/solve_files.hpp"

namespace fourfold::core {

/// Looks after long solves: it shows how far they have come, and keeps `--checkpoint` up to date.
class Supervisor {
 public:
  /// Takes up the checkpoint, or throws if it cannot be used.
  Supervisor(const SolveOptions& options, TrackedSolver& tracked, Console& console);

  /// In place of Console::show.
  void show(const Progress& progress);
  /// Runs the job, and saves its work however it ends.
  RowTotals run(const std::function<RowTotals()>& job);

 private:
  void save();
  void save_and_say_so();
  [[nodiscard]] std::string describe_hardest_position(bool is_alone);

  const SolveOptions& options_;
  TrackedSolver& tracked_;
  Console& console_;
  Stopwatch watch_;

  std::optional<checkpoint::CheckpointFile> file_;
  double earlier_seconds_ = 0;
  std::size_t earlier_results_ = 0;
  std::uint64_t nodes_saved_ = 0;

  OutlookEstimator estimator_;
  Stopwatch since_look_;
  std::string detail_;
};

}  // namespace fourfold::core
