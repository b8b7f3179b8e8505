#include "long_solve/tracking/tracked_solver.hpp"

#include <cstdlib>
#include <utility>

#include "long_solve/checkpoint/audit.hpp"

namespace fourfold::core {
namespace {

/// About two milliseconds. With many threads it is more, so that they seldom meet in the tracker.
constexpr std::uint64_t kCostlyNodes = 4096;
constexpr int kThreadsAtFullRate = 8;

/// Unwinds the help with a test that nobody waits for any more.
struct Unwanted {};

/// Keeps a flag up for as long as it lives.
class Raised {
 public:
  explicit Raised(bool& flag) : flag_(flag) { flag = true; }
  ~Raised() { flag_ = false; }
  Raised(const Raised&) = delete;
  Raised& operator=(const Raised&) = delete;

 private:
  bool& flag_;
};

std::size_t key_bytes(Board board) { return (board.bits() + 7) / 8; }

Bits key_of(const checkpoint::Test& test) {
  Bits key = 0;
  for (auto byte = test.position.rbegin(); byte != test.position.rend(); ++byte)
    key = key << 8 | static_cast<unsigned char>(*byte);
  return key;
}

Bounds bounds_of(const checkpoint::Known& known) {
  return Bounds{} & Bounds{known.lower, known.upper};
}

void teach(Solver& solver, const checkpoint::Result& result) {
  checkpoint::Known known;
  known.add(result);
  solver.learn(position_of(solver.options().board, result.test), bounds_of(known), result.nodes);
}

}  // namespace

std::string checkpoint_key(const Position& position) {
  std::string bytes;
  for (Bits key = position.folded_key(); bytes.size() < key_bytes(position.board()); key >>= 8)
    bytes += static_cast<char>(key);
  return bytes;
}

Position position_of(Board board, const checkpoint::Test& test) {
  return Position::from_key(board, key_of(test));
}

bool is_possible(Board board, const checkpoint::Test& test) {
  if (test.position.size() != key_bytes(board) || std::abs(test.target) > board.cells() / 2 + 1)
    return false;
  for (int column = 0; column < board.width(); ++column) {
    if (board.column_of(key_of(test), column) == 0) return false;
  }
  return checkpoint_key(position_of(board, test)) == test.position;
}

std::string audit(const std::string& source, checkpoint::Work& work, const SolverOptions& options,
                  const Observer& observer) {
  Solver solver(options);
  const auto decide = [&](const checkpoint::Test& test, std::uint64_t nodes,
                          const ThreadContext& context) {
    Budget budget{.nodes = nodes};
    const Bounds found =
        solver.test(position_of(options.board, test), test.target, budget, context);
    return found.decides(test.target) ? std::optional(found.lower >= test.target) : std::nullopt;
  };
  return checkpoint::audit(
      source, work.results,
      {options.threads, decide, [&](const checkpoint::Result& result) { teach(solver, result); }},
      observer);
}

TrackedSolver::TrackedSolver(Solver& solver, bool keeps_work, int processes)
    : solver_(solver),
      tracker_(solver.options().threads, keeps_work),
      costly_nodes_(kCostlyNodes *
                    std::max(solver.options().threads * processes / kThreadsAtFullRate, 1)),
      has_other_sources_(processes > 1),
      threads_(solver.options().threads) {
  solver.set_watcher(*this);
}

void TrackedSolver::resume(const checkpoint::Work& work) {
  has_other_sources_ = has_other_sources_ || !work.results.empty();
  learn(work.results);
  tracker_.resume(work);
}

void TrackedSolver::hear(int peer, checkpoint::News news) {
  learn(news.results);
  tracker_.hear(peer, std::move(news));
}

bool TrackedSolver::help(const ThreadContext& context) {
  if (solver_.help(context)) return true;
  const auto goal = tracker_.hardest_goal();
  if (!goal) return false;
  const Position position = position_of(solver_.options().board, goal->test);
  const ThreadContext while_wanted{context.thread, [&] {
                                     context.heartbeat();
                                     if (!tracker_.is_goal(goal->test)) throw Unwanted{};
                                   }};
  try {
    const Raised helping(threads_[context.thread].is_helping);
    Budget unlimited;
    const Bounds bounds = solver_.test(position, goal->test.target, unlimited, while_wanted);
    // It may have been too cheap here to be told.
    decide(position, goal->test.target, bounds, unlimited.nodes_spent);
  } catch (const Unwanted&) {
    // Its owner has the result, or has given up.
  }
  return true;
}

Watcher::Recalled TrackedSolver::recall(int thread, const Position& position) const {
  if (!has_other_sources_ && !threads_[thread].is_tracked) return {};
  const checkpoint::Known known = tracker_.known(checkpoint_key(position));
  return {bounds_of(known), known.nodes};
}

void TrackedSolver::begin(int thread, Bounds known) {
  if (!threads_[thread].is_helping) threads_[thread].goal = known;
}

void TrackedSolver::leave(int thread) noexcept {
  threads_[thread].goal.reset();
  if (std::exchange(threads_[thread].is_tracked, false)) tracker_.leave(thread);
}

bool TrackedSolver::visit(int thread, std::span<const Step> path, std::uint64_t new_nodes) {
  std::vector<checkpoint::OpenTest> tests;
  for (const Step& step : path) {
    checkpoint::Test parent = tests.empty() ? checkpoint::Test{} : tests.back().test;
    tests.push_back({{checkpoint_key(step.position), step.target},
                     std::move(parent),
                     step.nodes,
                     step.moves_failed + step.moves_left,
                     step.moves_left});
  }
  std::optional<checkpoint::Goal> goal;
  if (const auto known = threads_[thread].goal) goal = {tests[0].test, known->lower, known->upper};
  threads_[thread].is_tracked = true;
  return tracker_.visit(thread, std::move(tests), new_nodes, std::move(goal));
}

void TrackedSolver::decide(const Position& position, int target, Bounds bounds,
                           std::uint64_t nodes) {
  const bool reached = bounds.lower >= target;
  tracker_.decide(
      {{checkpoint_key(position), reached ? bounds.lower : bounds.upper + 1}, reached, nodes});
}

bool TrackedSolver::advise(int thread, const Position& position, int target, bool should_succeed,
                           std::span<Move> moves) {
  std::vector<checkpoint::Tracker::Move> advice;
  for (const Move& move : moves) advice.push_back({{checkpoint_key(move.position), move.target}});
  should_succeed =
      tracker_.advise(thread, {checkpoint_key(position), target}, should_succeed, advice);
  for (std::size_t move = 0; move < moves.size(); ++move) {
    moves[move].known = bounds_of(advice[move].known);
    moves[move].is_begun = advice[move].is_begun;
    moves[move].is_advised = advice[move].is_advised;
  }
  return should_succeed;
}

/// The tracker is asked only in costly nodes. Through the table, all others profit too.
void TrackedSolver::learn(const std::vector<checkpoint::Result>& results) {
  for (const checkpoint::Result& result : results) teach(solver_, result);
}

}  // namespace fourfold::core
