#pragma once

#include <vector>

#include "game/search/solver.hpp"
#include "long_solve/checkpoint/tracker.hpp"

namespace fourfold::core {

/// A position as checkpoints name it: its folded key, in as few bytes as the board needs.
std::string checkpoint_key(const Position& position);
Position position_of(Board board, const checkpoint::Test& test);
bool is_possible(Board board, const checkpoint::Test& test);

/// As `checkpoint::audit`, with a solver of its own that has these options.
std::string audit(const std::string& source, checkpoint::Work& work, const SolverOptions& options,
                  const Observer& observer);

/// Joins a solver to a tracker, for as long as it lives.
class TrackedSolver final : private Watcher {
 public:
  /// Must come before the solver's first search. The work may be shared among `processes`.
  TrackedSolver(Solver& solver, bool keeps_work, int processes = 1);

  Solver& solver() { return solver_; }
  checkpoint::Tracker& tracker() { return tracker_; }

  void resume(const checkpoint::Work& work);
  void hear(int peer, checkpoint::News news);
  /// Joins the hardest test of another thread or process until it ends. False if there is none.
  bool help(const ThreadContext& context);

 private:
  struct alignas(64) Thread {
    std::optional<Bounds> goal;  ///< What is known of the root, if the test is the thread's own.
    bool is_helping = false;
    bool is_tracked = false;
  };

  [[nodiscard]] std::uint64_t costly_nodes() const override { return costly_nodes_; }
  [[nodiscard]] Recalled recall(int thread, const Position& position) const override;
  void begin(int thread, Bounds known) override;
  void leave(int thread) noexcept override;
  bool visit(int thread, std::span<const Step> path, std::uint64_t new_nodes) override;
  void decide(const Position& position, int target, Bounds bounds, std::uint64_t nodes) override;
  bool advise(int thread, const Position& position, int target, bool should_succeed,
              std::span<Move> moves) override;

  void learn(const std::vector<checkpoint::Result>& results);

  Solver& solver_;
  checkpoint::Tracker tracker_;
  std::uint64_t costly_nodes_;
  /// Whether the tracker may know what the solver does not. If not, easy positions skip its lock.
  bool has_other_sources_;
  std::vector<Thread> threads_;
};

}  // namespace fourfold::core
