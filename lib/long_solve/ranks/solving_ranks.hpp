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
};

inline auto members(Answer& it) {
  return std::tie(it.value, it.moves, it.best, it.basis, it.line, it.limit_expired, it.nodes,
                  it.seconds);
}
inline auto members(Goal& it) { return std::tie(it.test, it.bounds); }
inline auto members(ActiveTest& it) { return std::tie(it.open, it.threads, it.new_nodes); }
inline auto members(RankMessage& it) {
  auto& [nodes, results, places, goals] = it.update;
  return std::tie(it.is_last, it.positions, it.answers, nodes, results, places, goals);
}

/// For rank 0, once any work of earlier runs has been taken up. It waits until it has heard from
/// all, does the `job` with its own threads and theirs, and then dismisses them.
void lead_solvers(Tracker& tracker, const Question& question, int ranks,
                  const std::function<void(const RowWorkers&)>& job);

/// For any other rank, until it is dismissed or the heartbeat throws.
void follow_first_solver(Tracker& tracker, const Question& question, const Heartbeat& heartbeat);

}  // namespace fourfold::core
