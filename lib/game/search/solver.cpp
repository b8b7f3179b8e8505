#include "game/search/solver.hpp"

#include <cassert>
#include <utility>

#include "game/connect4/tactics.hpp"
#include "game/search/running.hpp"
#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core {
namespace {

constexpr std::uint64_t kPollsPerHeartbeat = 16;
constexpr std::uint64_t kNodesPerTableEntry = 32;

std::size_t memory_for_lemmas(const SolverOptions& options) {
  return options.shortcuts.lemmas ? options.memory / 4 * 3 : 0;
}

Bounds finish(auto&& search) {
  while (!search.advance(kNodesPerPoll)) continue;
  return search.answer();
}

}  // namespace

Solver::Solver(const SolverOptions& options)
    : options_(options),
      lemmas_(options.board, memory_for_lemmas(options), options.threads),
      table_(options.board, options.memory - memory_for_lemmas(options)),
      busy_nodes_(options.threads),
      workers_(static_cast<std::size_t>(options.threads) * kWorkersPerThread) {
  if (options.book != nullptr) require_board(options.book->board(), options.board);
}

Bounds Solver::solve(const Position& position, const Query& query, Budget& budget,
                     const ThreadContext& context) {
  return finish(RunningSolve(*this, worker_at(context), position, query, budget, context));
}

void Solver::solve_all(std::span<Assignment> assignments,
                       const std::function<void(std::size_t)>& on_solved,
                       const ThreadContext& context) {
  assert(watcher_ == nullptr);
  lemmas_.allow(LemmaStore::Growth::kForRelatedSearches);
  std::array<std::optional<RunningSolve>, kWorkersPerThread> under_way;
  std::array<std::size_t, kWorkersPerThread> indices{};
  for (std::size_t begun = 0, solved = 0; solved < assignments.size();) {
    for (int turn = 0; turn < kWorkersPerThread; ++turn) {
      std::optional<RunningSolve>& running = under_way[turn];
      if (!running) {
        if (begun == assignments.size()) continue;
        Assignment& assignment = assignments[indices[turn] = begun++];
        assignment.budget.watch = {};
        running.emplace(*this, worker_at(context, turn), assignment.position, assignment.query,
                        assignment.budget, context);
      }
      if (!running->advance(1)) continue;
      assignments[indices[turn]].answer = running->answer();
      running.reset();
      ++solved;
      on_solved(indices[turn]);
    }
  }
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
  if (known.decides(target)) return known;
  return known &
         finish(RunningTest(*this, worker_at(context), position, target, known, budget, context));
}

Moves Solver::promising_moves(const Position& position, int target, const ThreadContext& context) {
  Moves moves;
  if (!immediate_score(position)) moves = worker_at(context).kernel->order_moves(position, target);
  for (const Moves& others : {non_losing_moves(position), position.legal_moves()}) {
    for (const int column : others) {
      if (std::ranges::count(moves, column) == 0) moves.push_back(column);
    }
  }
  return moves;
}

bool Solver::help(const ThreadContext& context) {
  for (std::size_t offset = kWorkersPerThread; offset < workers_.size(); ++offset) {
    SplitPoint& split_point =
        workers_[(context.thread * kWorkersPerThread + offset) % workers_.size()].split_point;
    const auto test = split_point.look();
    if (!test) continue;
    Worker& worker = worker_at(context);
    if (std::exchange(worker.last_helped, test->position) != test->position) {
      worker.kernel->start_position();
      worker.nodes_helped = 0;
    }
    worker.kernel->begin(test->position, test->target);
    const std::unique_ptr<Kernel, decltype([](Kernel* kernel) { kernel->end(); })> ending(
        worker.kernel.get());
    while (split_point.is_open(*test)) {
      // The owner counts only its own nodes, which among many threads are a small part.
      if ((worker.nodes_helped += kNodesPerPoll) * options_.threads >=
          options_.nodes_of_long_search)
        lemmas_.allow(LemmaStore::Growth::kForOneSearch);
      keep_alive(worker, context);
      if (worker.kernel->advance(kNodesPerPoll))
        split_point.hand_in(*test, worker.kernel->answer());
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
Solver::Worker& Solver::worker_at(const ThreadContext& context, int index) {
  Worker& worker = workers_[context.thread * kWorkersPerThread + index];
  if (!worker.kernel) {
    worker.kernel =
        make_kernel(options_.instruction_set,
                    {options_.board, options_.shortcuts, &trained_policy(), options_.table_horizon,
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
  if (possible.is_exact() || options_.book == nullptr) return possible;
  const Bounds stored = implied_by(*options_.book, position);
  if (stored != Bounds{}) ++worker.book_answers;
  return possible & stored;
}

/// Only tests long enough to be polled take more memory, so any number of easy ones need little.
void Solver::keep_alive(Worker& worker, const ThreadContext& context) {
  if (++worker.polls % kPollsPerHeartbeat != 0) return;
  const std::uint64_t nodes = kNodesPerPoll * kPollsPerHeartbeat;
  table_.expect(options_.shortcuts.lemmas ? nodes / kNodesPerTableEntry : nodes);
  lemmas_.report(nodes);
  context.heartbeat();
}

void for_each_job(Solver& solver, std::string_view stage, std::size_t count,
                  const Observer& observer,
                  const std::function<void(std::size_t job, const ThreadContext&)>& work) {
  for_each_index(stage, count, solver.options().threads, observer, work,
                 [&](const ThreadContext& context) { return solver.help(context); });
}

}  // namespace fourfold::core
