#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "amazons/exact/outcome_table.hpp"
#include "amazons/exact/scout.hpp"
#include "amazons/state/limits.hpp"
#include "plumbing/jobs/batch.hpp"

namespace fourfold::core::amazons {

/// Raised by any change to the solver that might alter an outcome, so that what an earlier build
/// left in a checkpoint is checked before it is used.
constexpr int kExactSolverVersion = 1;

/// A result that was worth keeping: whether the mover wins with so many spare moves.
struct Finding {
  PositionKey key;
  int spare = 0;
  bool wins = false;
  std::uint64_t nodes = 0;
};

/// In one position on the way down from the root, how many of the moves have failed.
struct Stage {
  int failed = 0;
  int moves = 0;
};

/// What the solver makes of a position. It may be turned.
Test<> test_of(const State& state, int spare);

struct Commons;

/// Tells exactly who wins. Each of its threads passes its own context, and may solve a position of
/// its own or help with another's. A node is a position that was looked at.
class Solver {
 public:
  /// `on_costly` is told of each costly result, by any thread.
  Solver(int threads, std::size_t memory, std::function<void(const Finding&)> on_costly = {},
         const ProspectNetworks& networks = trained_networks());
  ~Solver();
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  // These throw Allowance::Spent. `spare` is the number of moves that the mover can make elsewhere,
  // less the waiter's.
  bool wins(const State& state, int spare, Allowance& allowance, const ThreadContext& context = {});
  bool wins(const Test<>& test, Allowance& allowance, const ThreadContext& context = {});
  /// Nothing if the mover loses, or wins only by using a spare move.
  std::optional<Move> winning_move(const State& state, int spare, Allowance& allowance,
                                   const ThreadContext& context = {});

  /// Joins another thread's search until it ends. False if none is under way.
  bool help(const ThreadContext& context);

  /// Takes in a result of an earlier run.
  void learn(const Finding& finding);
  /// The first stages of the search that has been under way for longest, if any.
  [[nodiscard]] std::vector<Stage> progress() const;
  /// Of all threads, but for the last few of each.
  [[nodiscard]] std::uint64_t nodes() const;

 private:
  std::unique_ptr<Commons> commons_;
};

}  // namespace fourfold::core::amazons
