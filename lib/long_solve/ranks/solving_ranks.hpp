#pragma once

// Solving under MPI. Rank 0 reads and writes, and hands positions to all threads of all ranks. A
// thread without one joins the hardest search of any rank, through the news of their trackers.

#include <memory>

#include "long_solve/tracking/tracked_solver.hpp"
#include "solving/solve_files.hpp"

namespace fourfold::core {

/// Rank 0. While it lives, a thread of its own answers the others.
class SolvingLeader {
 public:
  /// Waits until it has heard from all. Any work of earlier runs must have been taken up.
  SolvingLeader(TrackedSolver& tracked, const Question& question, int ranks);
  ~SolvingLeader();
  SolvingLeader(const SolvingLeader&) = delete;
  SolvingLeader& operator=(const SolvingLeader&) = delete;

  /// Its own threads, and one that stands in for each thread of the others.
  [[nodiscard]] RowWorkers workers() const;
  /// Tells the others that the work is done, and waits until all know.
  void dismiss();

 private:
  class Office;
  std::unique_ptr<Office> office_;
};

/// Any other rank, until it is dismissed or the heartbeat throws.
void follow_first_solver(TrackedSolver& tracked, const Question& question,
                         const Heartbeat& heartbeat);

}  // namespace fourfold::core
