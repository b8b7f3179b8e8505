#pragma once

#include <memory>

#include "supervisor.hpp"

namespace fourfold::core {

/// The solver of one process, with its book.
struct Session {
  /// The work is shared among so many processes.
  explicit Session(const SolveOptions& options, int processes = 1);

  Stopwatch watch;
  std::unique_ptr<Oracle> book;
  Solver solver;
  TrackedSolver tracked;
};

/// Answers all that the command line asks, with the session's threads unless there are `workers`.
void run_solve(const SolveOptions& options, Session& session, Supervisor& supervisor,
               Console& console, const std::optional<RowWorkers>& workers = std::nullopt);

}  // namespace fourfold::core
