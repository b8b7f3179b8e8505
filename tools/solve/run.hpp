#pragma once

#include <memory>

#include "long_solve/tracking/cost_estimate.hpp"
#include "options.hpp"

namespace fourfold::core {

/// The solver of one process, with its book and its checkpoint.
struct Session {
  /// The work is shared among so many processes.
  Session(const SolveOptions& options, Console& console, int processes = 1);

  Stopwatch watch;
  std::unique_ptr<Oracle> book;
  Solver solver;
  Tracker tracker;
  checkpoint::Checkpoint checkpoint;
};

/// Answers all that the command line asks, with the session's threads unless there are `workers`.
void run_solve(const SolveOptions& options, Session& session, Console& console,
               const std::optional<RowWorkers>& workers = std::nullopt);

}  // namespace fourfold::core
