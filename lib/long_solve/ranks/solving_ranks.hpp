#pragma once

// Solving under MPI. Rank 0 reads and writes, and hands positions to all threads of all ranks. A
// thread without one joins the hardest search of any rank, through the updates of their trackers.

#include "long_solve/tracking/tracker.hpp"
#include "solving/solve_files.hpp"

namespace fourfold::core {

/// What goes between rank 0 and another, either way. Each thread has at most one position at a
/// time, so the lists have a place for each thread of the follower. A position brings its board,
/// with the length of a line.
struct RankMessage {
  bool is_last = false;
  std::vector<std::optional<Position>> positions;
  std::vector<std::optional<Answer>> answers;
  SearchUpdate update;

  [[nodiscard]] std::string encode() const;
  /// Throws FormatError.
  static RankMessage decode(std::string_view bytes);
};

/// For rank 0, once any work of earlier runs has been taken up. It waits until it has heard from
/// all, does the `job` with its own threads and theirs, and then dismisses them.
void lead_solvers(Tracker& tracker, const Question& question, int ranks,
                  const std::function<void(const RowWorkers&)>& job);

/// For any other rank, until it is dismissed or the heartbeat throws.
void follow_first_solver(Tracker& tracker, const Question& question, const Heartbeat& heartbeat);

}  // namespace fourfold::core
