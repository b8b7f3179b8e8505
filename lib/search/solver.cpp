#include "search/solver.hpp"

#include <utility>

#include "base/error.hpp"
#include "jobs/parallel.hpp"

namespace fourfold::core {
namespace {

constexpr std::uint64_t kNodesPerPoll = 256;
constexpr std::uint64_t kPollsPerHeartbeat = 16;
constexpr std::uint64_t kNodesPerTableEntry = 32;

std::size_t memory_for_lemmas(const SolverOptions& options) {
  return options.shortcuts.lemmas ? options.memory / 4 * 3 : 0;
}

/// Unwinds a test whose answer is no longer wanted, or has come from elsewhere.
struct CutShort {
  Bounds answer;
};

/// Keeps a split point open for no longer than its test.
class SplitPointGuard {
 public:
  explicit SplitPointGuard(SplitPoint& split_point) : split_point_(split_point) {}
  ~SplitPointGuard() {
    if (opened_) split_point_.close();
  }
  SplitPointGuard(const SplitPointGuard&) = delete;
  SplitPointGuard& operator=(const SplitPointGuard&) = delete;

  /// Opens the split point on the first call; later ones look for a helper's answer.
  void offer(const Position& position, int target) {
    if (!std::exchange(opened_, true)) split_point_.open(position, target);
    if (const auto answer = split_point_.answer()) throw CutShort{*answer};
  }

 private:
  SplitPoint& split_point_;
  bool opened_ = false;
};

}  // namespace

Solver::Solver(const SolverOptions& options)
    : options_(options),
      lemmas_(options.board, memory_for_lemmas(options), options.threads),
      table_(options.board, options.memory - memory_for_lemmas(options)),
      busy_nodes_(options.threads),
      workers_(options.threads) {
  if (options.book != nullptr) require_board(*options.book, options.board);
}

Bounds Solver::solve(const Position& position, const Query& query, Budget& budget,
                     const ThreadContext& context) {
  Worker& worker = worker_at(context);
  const Watcher::Recalled recalled = recall(position, context);
  Bounds known = known_without_search(position, worker) & query.known & recalled.bounds;
  if (known.is_settled(query.weak)) return known;

  worker.kernel->start_position();
  const std::uint64_t nodes_before = budget.nodes_spent;
  TargetChooser chooser(position, query.driver, query.first_guess, query.weak);
  while (known.lower < known.upper) {
    const int target = chooser.next(known, recalled.nodes + budget.nodes_spent - nodes_before);
    known &= run_test(position, target, known, budget, context);
    if (known.is_settled(query.weak) || !known.decides(target)) return known;
    if (query.on_bounds) query.on_bounds(known);
  }
  throw FileError("stored scores contradict the search, so one of them is wrong", kContradiction);
}

int Solver::score(const Position& position, const Query& query, const ThreadContext& context) {
  Budget unlimited;
  const Bounds known = solve(position, query, unlimited, context);
  return query.weak ? known.weak().lower : known.lower;
}

Bounds Solver::test(const Position& position, int target, Budget& budget,
                    const ThreadContext& context) {
  const Bounds known =
      known_without_search(position, worker_at(context)) & recall(position, context).bounds;
  return known.decides(target) ? known : known & run_test(position, target, known, budget, context);
}

bool Solver::help(const ThreadContext& context) {
  for (int offset = 1; offset < options_.threads; ++offset) {
    SplitPoint& split_point = workers_[(context.thread + offset) % options_.threads].split_point;
    const auto test = split_point.look();
    if (!test) continue;
    Worker& worker = worker_at(context);
    if (std::exchange(worker.last_helped, test->position) != test->position)
      worker.kernel->start_position();
    const Kernel::Poll poll = [&] {
      if (!split_point.is_open(*test)) throw CutShort{};
      keep_alive(worker, context);
      return kNodesPerPoll;
    };
    try {
      split_point.hand_in(*test, worker.kernel->test(test->position, test->target, poll));
    } catch (const CutShort&) {
      // Another thread has finished the test.
    }
    return true;
  }
  return false;
}

void Solver::learn(const Position& position, Bounds bounds, std::uint64_t nodes) {
  table_.expect(1);
  table_.store(options_.shortcuts.mirror_keys ? position.folded_key() : position.key(), bounds,
               nodes);
}

SearchStats Solver::stats() const {
  SearchStats total;
  for (const Worker& worker : workers_) {
    if (worker.kernel) total += worker.kernel->stats();
    total.book_hits += worker.book_answers;
  }
  return total;
}

/// A thread makes its own kernel, so that the memory lies near it.
Solver::Worker& Solver::worker_at(const ThreadContext& context) {
  Worker& worker = workers_[context.thread];
  if (!worker.kernel) {
    const Weights* weights =
        options_.weights != nullptr ? options_.weights : &tuned_weights(options_.board);
    worker.kernel =
        make_kernel(options_.instruction_set,
                    {options_.board, options_.shortcuts, weights, options_.table_horizon,
                     context.thread, &lemmas_, &table_,
                     options_.threads > 1 ? &busy_nodes_ : nullptr, options_.book, watcher_});
  }
  return worker;
}

Watcher::Recalled Solver::recall(const Position& position, const ThreadContext& context) const {
  return watcher_ != nullptr ? watcher_->recall(context.thread, position) : Watcher::Recalled{};
}

Bounds Solver::known_without_search(const Position& position, Worker& worker) const {
  const Bounds possible = possible_scores(position);
  const Oracle* book = options_.book;
  if (possible.is_exact() || book == nullptr || position.stones() > book->deepest_ply()) {
    return possible;
  }
  const Bounds stored = book->probe(position);
  if (stored != Bounds{}) ++worker.book_answers;
  return possible & stored;
}

Bounds Solver::run_test(const Position& position, int target, Bounds known, Budget& budget,
                        const ThreadContext& context) {
  if (watcher_ != nullptr) watcher_->begin(context.thread, known);
  Worker& worker = worker_at(context);
  const SearchStats& stats = worker.kernel->stats();
  const std::uint64_t nodes_before = stats.nodes;
  SplitPointGuard split_point(worker.split_point);
  const auto poll = [&] {
    const std::uint64_t nodes = stats.nodes - nodes_before;
    if (budget.nodes_spent + nodes >= budget.nodes) throw CutShort{};
    if (nodes > 0) {
      if (budget.watch.seconds() >= budget.seconds) throw CutShort{};
      if (options_.threads > 1) split_point.offer(position, target);
      keep_alive(worker, context);
    }
    return std::min(kNodesPerPoll, budget.nodes - budget.nodes_spent - nodes);
  };
  Bounds answer;
  try {
    answer = worker.kernel->test(position, target, std::cref(poll));
  } catch (const CutShort& cut) {
    answer = cut.answer;
  }
  budget.nodes_spent += stats.nodes - nodes_before;
  return answer;
}

/// Only tests long enough to be polled take more memory, so any number of easy ones need little.
void Solver::keep_alive(Worker& worker, const ThreadContext& context) {
  if (++worker.polls % kPollsPerHeartbeat != 0) return;
  const std::uint64_t nodes = kNodesPerPoll * kPollsPerHeartbeat;
  table_.expect(options_.shortcuts.lemmas ? nodes / kNodesPerTableEntry : nodes);
  const std::uint64_t late_hits = worker.kernel->stats().late_hits;
  lemmas_.report(nodes, late_hits - std::exchange(worker.late_hits_reported, late_hits));
  context.heartbeat();
}

void for_each_job(Solver& solver, std::string_view stage, std::size_t count,
                  const Observer& observer,
                  const std::function<void(std::size_t job, const ThreadContext&)>& work) {
  for_each_index(stage, count, solver.options().threads, observer, work,
                 [&](const ThreadContext& context) { return solver.help(context); });
}

}  // namespace fourfold::core
