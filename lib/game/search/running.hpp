#pragma once

// The solver's work in progress, as objects that a thread can advance in turn.

#include <utility>

#include "game/search/solver.hpp"

namespace fourfold::core {

constexpr std::uint64_t kNodesPerPoll = 256;

/// A test under way, on behalf of the thread that asked for it.
class Solver::RunningTest {
 public:
  RunningTest(Solver& solver, Worker& worker, const Position& position, int target, Bounds known,
              Budget& budget, const ThreadContext& context)
      : solver_(solver),
        worker_(worker),
        position_(position),
        target_(target),
        budget_(budget),
        context_(context),
        nodes_before_(worker.kernel->stats().nodes),
        until_poll_(next_leg()) {
    if (solver.watcher_ != nullptr) solver.watcher_->begin(context.thread, known);
    worker.kernel->begin(position, target);
  }
  ~RunningTest() {
    worker_.kernel->end();
    if (is_offered_) worker_.split_point.close();
    budget_.nodes_spent += nodes();
  }
  RunningTest(const RunningTest&) = delete;
  RunningTest& operator=(const RunningTest&) = delete;

  /// Searches at most so many nodes; true once the test is decided or the budget has run out.
  bool advance(std::uint64_t most_nodes) {
    const std::uint64_t leg = std::min(most_nodes, until_poll_);
    return worker_.kernel->advance(leg) || ((until_poll_ -= leg) == 0 && poll());
  }

  [[nodiscard]] Bounds answer() const { return helpers_answer_.value_or(worker_.kernel->answer()); }

 private:
  bool poll() {
    until_poll_ = next_leg();
    if (until_poll_ == 0 || budget_.watch.seconds() >= budget_.seconds) return true;
    if (solver_.options_.threads > 1) {
      if (!std::exchange(is_offered_, true)) worker_.split_point.open(position_, target_);
      helpers_answer_ = worker_.split_point.answer();
    }
    if (budget_.nodes_spent + nodes() >= solver_.options_.nodes_of_long_search)
      solver_.lemmas_.allow(LemmaStore::Growth::kForOneSearch);
    solver_.keep_alive(worker_, context_);
    return helpers_answer_.has_value();
  }

  [[nodiscard]] std::uint64_t nodes() const {
    return worker_.kernel->stats().nodes - nodes_before_;
  }
  [[nodiscard]] std::uint64_t next_leg() const {
    const std::uint64_t spent = budget_.nodes_spent + nodes();
    return spent < budget_.nodes ? std::min(kNodesPerPoll, budget_.nodes - spent) : 0;
  }

  Solver& solver_;
  Worker& worker_;
  const Position& position_;
  int target_;
  Budget& budget_;
  const ThreadContext& context_;
  std::uint64_t nodes_before_;
  std::uint64_t until_poll_;
  bool is_offered_ = false;
  std::optional<Bounds> helpers_answer_;
};

/// The tests that close in on one position's score.
class Solver::RunningSolve {
 public:
  RunningSolve(Solver& solver, Worker& worker, const Position& position, const Query& query,
               Budget& budget, const ThreadContext& context)
      : solver_(solver),
        worker_(worker),
        position_(position),
        query_(query),
        budget_(budget),
        context_(context),
        nodes_before_(budget.nodes_spent),
        recalled_(solver.recall(position, context)),
        known_(solver.known_without_search(position, worker) & query.known & recalled_.bounds),
        chooser_(position, query.driver, query.first_guess, query.weak) {
    if (known_.is_settled(query.weak)) return;
    worker.kernel->start_position();
    begin_test();
  }

  /// Searches at most so many nodes; true once the query is answered or the budget has run out.
  bool advance(std::uint64_t most_nodes) {
    return !test_ || (test_->advance(most_nodes) && end_test());
  }

  [[nodiscard]] Bounds answer() const { return known_; }

 private:
  /// False if another has begun.
  bool end_test() {
    known_ &= test_->answer();
    test_.reset();
    if (known_.is_settled(query_.weak) || !known_.decides(target_)) return true;
    if (query_.on_bounds) query_.on_bounds(known_);
    begin_test();
    return false;
  }

  void begin_test() {
    if (known_.lower >= known_.upper)
      throw FileError("stored scores contradict the search, so one of them is wrong",
                      kContradiction);
    target_ = chooser_.next(known_, recalled_.nodes + budget_.nodes_spent - nodes_before_);
    test_.emplace(solver_, worker_, position_, target_, known_, budget_, context_);
  }

  Solver& solver_;
  Worker& worker_;
  const Position& position_;
  const Query& query_;
  Budget& budget_;
  const ThreadContext& context_;
  std::uint64_t nodes_before_;
  Watcher::Recalled recalled_;
  Bounds known_;
  TargetChooser chooser_;
  int target_ = 0;
  std::optional<RunningTest> test_;
};

}  // namespace fourfold::core
