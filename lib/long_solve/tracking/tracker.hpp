#pragma once

#include <mutex>

#include "game/search/solver.hpp"
#include "long_solve/checkpoint/checkpoint.hpp"
#include "long_solve/tracking/open_tests.hpp"

namespace fourfold::core {

/// A test whose result somebody waits for, with what is known of the score of its position.
struct Goal {
  checkpoint::Test test;
  Bounds bounds;
};

/// What one process tells another about the work that they share.
struct SearchUpdate {
  std::uint64_t nodes = 0;  ///< Searched since the last update.
  std::vector<checkpoint::Result> results;
  std::vector<ActiveTest> places;
  std::vector<Goal> goals;
};

/// Follows the costly part of a solver's searches, so that it can be saved, shown and shared.
///
/// The searches are not cut into jobs. Every few thousand nodes a thread tells where it is, and it
/// tells each result that cost as much. In such tests it also asks which move to take next. That is
/// how a later run finds the place where this one stopped, and how processes keep apart. Advice
/// only chooses among moves that are undecided, so it cannot change a score.
///
/// Any thread may call anything.
class Tracker final : public Watcher, public checkpoint::Resumable {
 public:
  /// Must come before the solver's first search. Unless it `keeps_work`, it can only say how far
  /// the searches have come. The work may be shared among `processes`.
  Tracker(Solver& solver, bool keeps_work, int processes = 1);

  Solver& solver() { return solver_; }
  /// Joins the hardest test of another thread or process until it ends. False if there is none.
  bool help(const ThreadContext& context);

  /// A goal, and how far the search for it has come.
  struct Status {
    Goal goal;
    std::uint64_t nodes_before = 0;  ///< In earlier tests of the position.
    /// From the goal down, by way of the move that has had the most work.
    std::vector<checkpoint::OpenTest> path;
  };
  /// Of that thread's goal, or else of the one that has taken the most nodes.
  [[nodiscard]] std::optional<Status> status(std::optional<int> thread = std::nullopt) const;

  // Other processes, the peers, are numbered from 0. What one tells is passed on to the others.
  void connect(int peers);
  SearchUpdate tell(int peer);
  void hear(int peer, SearchUpdate update);

  [[nodiscard]] bool is_possible(const checkpoint::Test& test) const override;
  std::optional<bool> search(const checkpoint::Test& test, std::uint64_t nodes,
                             const ThreadContext& context) override;
  void learn(const checkpoint::Result& result) override;
  void reopen(const std::vector<checkpoint::OpenTest>& tests) override;
  checkpoint::Snapshot snapshot() override;

  [[nodiscard]] std::uint64_t costly_nodes() const override { return costly_nodes_; }
  [[nodiscard]] Recalled recall(int thread, const Position& position) const override;
  void begin(int thread, Bounds known) override { threads_[thread].known = known; }
  void leave(int thread) noexcept override;
  bool visit(int thread, std::span<const Step> path, std::uint64_t new_nodes) override;
  void decide(const Position& position, int target, Bounds bounds, std::uint64_t nodes) override;
  bool advise(int thread, const Position& position, int target, bool should_succeed,
              std::span<Move> moves) override;

 private:
  static constexpr int kNoPeer = -1;

  /// Only that thread uses it.
  struct alignas(64) Thread {
    std::optional<Bounds> known;  ///< Of the root, if the thread has begun the test itself.
    bool is_helping = false;
    checkpoint::Test root;  ///< Has no position until the search is costly.
  };

  struct Peer {
    SearchUpdate untold;
    bool is_new = true;
  };

  [[nodiscard]] Position position_of(const checkpoint::Test& test) const;
  [[nodiscard]] bool is_goal(const checkpoint::Test& test) const;
  void teach_solver(const checkpoint::Result& result);
  // These two need the lock.
  void add(checkpoint::Result result, int from_peer);
  void count(std::uint64_t nodes, int from_peer);

  Solver& solver_;
  bool keeps_work_;
  std::uint64_t costly_nodes_;
  /// Whether the tracker may know what the solver does not. If not, easy positions skip its lock.
  bool has_other_sources_;
  std::vector<Thread> threads_;

  mutable std::mutex mutex_;
  checkpoint::Results results_;
  OpenTests open_;
  std::multimap<int, Goal> goals_;  // By party: the threads, and then the peers.
  std::vector<Peer> peers_;
  std::uint64_t nodes_ = 0;
};

/// A position as checkpoints name it: its folded key, in as few bytes as the board needs.
std::string checkpoint_key(const Position& position);

}  // namespace fourfold::core
