#include "search/solver.hpp"

#include <utility>

#include "base/error.hpp"
#include "jobs/parallel.hpp"

namespace fourfold {
namespace {

constexpr std::uint64_t kNodesPerPoll = 256;
constexpr std::uint64_t kPollsPerHeartbeat = 16;
constexpr std::uint64_t kNodesPerTableEntry = 32;
constexpr std::size_t kProofCacheBytes = 40 * kMiB;

/// Unwinds a test whose answer is no longer wanted, or has come from elsewhere.
struct CutShort {
  Bounds answer;
};

/// Keeps a posting open for no longer than its test.
class PostingGuard {
 public:
  explicit PostingGuard(Posting& posting) : posting_(posting) {}
  ~PostingGuard() {
    if (opened_) posting_.close();
  }
  PostingGuard(const PostingGuard&) = delete;
  PostingGuard& operator=(const PostingGuard&) = delete;

  /// Opens the posting on the first call; later ones look for a helper's answer.
  void offer(const Position& position, int target) {
    if (!std::exchange(opened_, true)) posting_.open(position, target);
    if (const auto answer = posting_.answer()) throw CutShort{*answer};
  }

 private:
  Posting& posting_;
  bool opened_ = false;
};

}  // namespace

Solver::Solver(const SolverOptions& options)
    : options_(options),
      proof_cache_bytes_(options.shortcuts.proof_reuse
                             ? std::min(kProofCacheBytes, options.memory / 2 / options.threads)
                             : 0),
      table_(options.board, options.memory - proof_cache_bytes_ * options.threads),
      signposts_(options.threads),
      workers_(options.threads) {
  if (options.book != nullptr) require_board(*options.book, options.board);
}

Bounds Solver::solve(const Position& position, const Query& query, Budget& budget,
                     const Seat& seat) {
  Worker& worker = worker_at(seat);
  Bounds known = known_without_search(position, worker) & query.known;
  if (known.is_settled(query.weak)) return known;

  worker.kernel->start_position();
  const std::uint64_t nodes_before = budget.nodes_spent;
  TargetChooser chooser(position, query.driver, query.first_guess, query.weak);
  while (known.lower < known.upper) {
    const int target = chooser.next(known, budget.nodes_spent - nodes_before);
    known &= run_test(position, target, budget, seat);
    if (known.is_settled(query.weak) || !known.decides(target)) return known;
    if (query.on_bounds) query.on_bounds(known);
  }
  throw FileError(
      "stored scores contradict the search, so one of them is wrong; `verify --book` "
      "checks a book");
}

int Solver::score(const Position& position, const Query& query, const Seat& seat) {
  Budget unlimited;
  const Bounds known = solve(position, query, unlimited, seat);
  return query.weak ? known.weak().lower : known.lower;
}

Bounds Solver::test(const Position& position, int target, Budget& budget, const Seat& seat) {
  const Bounds known = known_without_search(position, worker_at(seat));
  return known.decides(target) ? known : known & run_test(position, target, budget, seat);
}

bool Solver::help(const Seat& seat) {
  for (int offset = 1; offset < options_.threads; ++offset) {
    Posting& posting = workers_[(seat.thread + offset) % options_.threads].posting;
    const auto test = posting.look();
    if (!test) continue;
    Worker& worker = worker_at(seat);
    if (std::exchange(worker.last_helped, test->position) != test->position)
      worker.kernel->start_position();
    const Kernel::Poll poll = [&] {
      if (!posting.is_open(*test)) throw CutShort{};
      keep_alive(worker, seat);
      return kNodesPerPoll;
    };
    try {
      posting.hand_in(*test, worker.kernel->test(test->position, test->target, poll));
    } catch (const CutShort&) {
      // Another thread has finished the test.
    }
    return true;
  }
  return false;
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
Solver::Worker& Solver::worker_at(const Seat& seat) {
  Worker& worker = workers_[seat.thread];
  if (!worker.kernel) {
    const Weights* weights =
        options_.weights != nullptr ? options_.weights : &tuned_weights(options_.board);
    worker.kernel =
        make_kernel(options_.instruction_set,
                    {options_.board, options_.shortcuts, weights, proof_cache_bytes_, &table_,
                     options_.threads > 1 ? &signposts_ : nullptr, options_.book});
  }
  return worker;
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

Bounds Solver::run_test(const Position& position, int target, Budget& budget, const Seat& seat) {
  Worker& worker = worker_at(seat);
  const SearchStats& stats = worker.kernel->stats();
  const std::uint64_t nodes_before = stats.nodes;
  PostingGuard posting(worker.posting);
  const auto poll = [&] {
    const std::uint64_t nodes = stats.nodes - nodes_before;
    if (budget.nodes_spent + nodes >= budget.nodes) throw CutShort{};
    if (nodes > 0) {
      if (budget.watch.seconds() >= budget.seconds) throw CutShort{};
      if (options_.threads > 1) posting.offer(position, target);
      keep_alive(worker, seat);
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

/// Only tests long enough to be polled grow the table, so any number of easy ones leave it small.
void Solver::keep_alive(Worker& worker, const Seat& seat) {
  if (++worker.polls % kPollsPerHeartbeat != 0) return;
  const std::uint64_t nodes = kNodesPerPoll * kPollsPerHeartbeat;
  table_.expect(options_.shortcuts.proof_reuse ? nodes / kNodesPerTableEntry : nodes);
  seat.heartbeat();
}

void for_each_job(Solver& solver, std::string_view stage, std::size_t count,
                  const Observer& observer,
                  const std::function<void(std::size_t job, const Seat&)>& work) {
  for_each_index(stage, count, solver.options().threads, observer, work,
                 [&](const Seat& seat) { return solver.help(seat); });
}

}  // namespace fourfold
