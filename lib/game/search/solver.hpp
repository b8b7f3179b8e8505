#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "game/search/driver.hpp"
#include "game/search/kernel.hpp"
#include "game/search/split_point.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/jobs/batch.hpp"
#include "plumbing/system/machine.hpp"

namespace fourfold::core {

constexpr Cause kContradiction{"stored scores contradict the search"};

struct SolverOptions {
  Board board;
  int threads = 1;
  std::size_t memory = 64 * kMiB;  ///< For the lemmas and the transposition table together.
  const Oracle* book = nullptr;
  Shortcuts shortcuts;
  InstructionSet instruction_set = preferred_instruction_set();
  /// Nearer to the horizon than this many plies, searching again is cheaper than a trip to the
  /// transposition table, and the work is too small to divide among threads.
  int table_horizon = 22;
  /// From so many nodes on, a search gains more from further lemmas than it loses by their leaving
  /// the processor's cache.
  std::uint64_t nodes_of_long_search = 4'000'000;
};

/// What may be spent on a position. Several solves can draw on one budget.
struct Budget {
  double seconds = std::numeric_limits<double>::infinity();
  std::uint64_t nodes = std::numeric_limits<std::uint64_t>::max();

  Stopwatch watch;
  std::uint64_t nodes_spent = 0;

  struct Spent {};
  /// For a recursive search, which it ends by throwing Spent. It looks up every so many nodes.
  void count_node(std::uint64_t interval, const Heartbeat& heartbeat) {
    if (nodes_spent >= nodes) throw Spent{};
    if (++nodes_spent % interval != 0) return;
    if (watch.seconds() >= seconds) throw Spent{};
    heartbeat();
  }
};

struct Query {
  bool weak = false;  ///< Stop as soon as the outcome is known.
  Driver driver = Driver::kMtdf;
  std::optional<int> first_guess;
  Bounds known;  ///< Proven beforehand.
  /// Told what is proven so far, after each test that leaves more to do.
  std::function<void(Bounds)> on_bounds;
};

/// One of several related positions, with all that its search needs.
struct Assignment {
  Position position;
  Query query;
  Budget budget;
  Bounds answer;
};

/// Solves positions of one board exactly. Each of its threads passes its own context, and may solve
/// a position of its own or help with another's.
class Solver {
 public:
  explicit Solver(const SolverOptions& options);

  [[nodiscard]] const SolverOptions& options() const { return options_; }

  /// Bounds on the score. Unless the budget runs out they are exact, or for a weak query they fix
  /// the outcome.
  Bounds solve(const Position& position, const Query& query, Budget& budget,
               const ThreadContext& context = {});
  /// The score, or for a weak query the outcome, at any cost.
  int score(const Position& position, const Query& query = {}, const ThreadContext& context = {});
  /// Solves related positions, and tells of each by its index as it ends. It works on two at a
  /// time, so that each one's wait for memory is the other's turn. The solver must have no watcher.
  void solve_all(std::span<Assignment> assignments,
                 const std::function<void(std::size_t)>& on_solved,
                 const ThreadContext& context = {});
  /// One test: bounds that decide `target`, unless the budget runs out.
  Bounds test(const Position& position, int target, Budget& budget,
              const ThreadContext& context = {});

  /// All legal moves, those first that are likely to reach `target` with a short proof.
  Moves promising_moves(const Position& position, int target, const ThreadContext& context = {});

  /// Joins another thread's test until it ends. False if none is under way.
  bool help(const ThreadContext& context);

  /// Must come before the first search. The watcher must last as long as any search does.
  void set_watcher(Watcher& watcher) { watcher_ = &watcher; }
  /// Takes in bounds that were proven elsewhere, at a cost of so many nodes. Any thread may call.
  void learn(const Position& position, Bounds bounds, std::uint64_t nodes);

  /// Totals over all threads, none of which may be searching.
  [[nodiscard]] SearchStats stats() const;
  [[nodiscard]] const LemmaStore& lemmas() const { return lemmas_; }

 private:
  class RunningTest;
  class RunningSolve;

  static constexpr int kWorkersPerThread = 2;
  struct Worker {
    std::unique_ptr<Kernel> kernel;
    std::uint64_t book_answers = 0;
    std::uint64_t polls = 0;
    std::optional<Position> last_helped;
    std::uint64_t nodes_helped = 0;  // With that position.
    SplitPoint split_point;
  };

  Worker& worker_at(const ThreadContext& context, int index = 0);
  [[nodiscard]] Watcher::Recalled recall(const Position& position,
                                         const ThreadContext& context) const;
  Bounds known_without_search(const Position& position, Worker& worker) const;
  void keep_alive(Worker& worker, const ThreadContext& context);

  SolverOptions options_;
  LemmaStore lemmas_;
  TranspositionTable table_;
  BusyNodes busy_nodes_;
  std::vector<Worker> workers_;
  Watcher* watcher_ = nullptr;
};

/// Does numbered jobs on all the solver's threads; those without a job help the others.
void for_each_job(Solver& solver, std::string_view stage, std::size_t count,
                  const Observer& observer,
                  const std::function<void(std::size_t job, const ThreadContext&)>& work);

}  // namespace fourfold::core
