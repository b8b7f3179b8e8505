#pragma once

#include <mutex>
#include <optional>

#include "long_solve/checkpoint/open_tests.hpp"
#include "long_solve/checkpoint/results.hpp"

namespace fourfold::core::checkpoint {

/// A test whose result somebody waits for, with the bounds on the score that led to it.
struct Goal {
  Test test;
  int lower = 0;
  int upper = 0;
};

/// What one process tells another about the work that they share.
struct News {
  std::uint64_t nodes = 0;  ///< Searched since the last news.
  std::vector<Result> results;
  std::vector<Presence> places;
  std::vector<Goal> goals;
};

/// Follows the costly part of depth-first searches, so that it can be saved, shown and shared.
///
/// The searches are not cut into jobs. Every few thousand nodes a thread tells where it is, and it
/// tells each result that cost as much. In such tests it also asks which move to take next. That is
/// how a later run finds the place where this one stopped, and how processes keep apart. Advice
/// only chooses among moves that are undecided, so it cannot change a score.
///
/// Any thread may call anything.
class Tracker {
 public:
  /// Unless it `keeps_work`, it can only say how far the searches have come.
  Tracker(int threads, bool keeps_work);

  // For the threads that search.

  /// `path` has the costly tests that the thread is in, from the root, and `nodes` are those since
  /// its last call. True if the thread had better start again from the root, with advice.
  bool visit(int thread, std::vector<OpenTest> path, std::uint64_t nodes, std::optional<Goal> goal);
  void leave(int thread);
  void decide(Result result);
  [[nodiscard]] Known known(const std::string& position) const;

  struct Move {
    Test test;
    Known known;
    bool is_begun = false;
    bool is_advised = false;
  };
  /// Fills in the moves of a test, and advises at least one of the undecided ones. Returns whether
  /// the test is still expected to succeed with the first move that is tried.
  bool advise(int thread, const Test& test, bool should_succeed, std::vector<Move>& moves) const;

  // For whoever saves and shows the work.

  /// Before any search, takes up the work of earlier runs.
  void resume(const Work& work);
  /// Without the seconds.
  Work work();
  std::vector<OpenTest> open_tests();
  [[nodiscard]] std::uint64_t nodes() const;
  /// The goal that has taken the most nodes, of any thread or peer.
  [[nodiscard]] std::optional<Goal> hardest_goal() const;
  [[nodiscard]] std::optional<Goal> goal_of(int thread) const;
  [[nodiscard]] bool is_goal(const Test& test) const;

  // For whoever talks to other processes, the peers, which are numbered from 0. What one peer tells
  // is passed on to the others.

  void connect(int peers);
  News tell(int peer);
  void hear(int peer, News news);

 private:
  struct Peer {
    std::vector<Result> untold;
    std::uint64_t untold_nodes = 0;
    bool is_new = true;
  };

  [[nodiscard]] bool is_decided(const Test& test) const;
  void add(Result result, int from_peer);
  void count(std::uint64_t nodes, int from_peer);

  int threads_;
  bool keeps_work_;
  mutable std::mutex mutex_;
  Results results_;
  OpenTests open_;
  std::vector<Test> roots_;               // By thread.
  std::vector<std::vector<Goal>> goals_;  // By party: the threads, and then the peers.
  std::vector<Peer> peers_;
  std::uint64_t nodes_ = 0;
};

}  // namespace fourfold::core::checkpoint
