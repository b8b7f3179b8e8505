#include "amazons/exact/solver.hpp"

#include "amazons/exact/solver_thread.hpp"
#include "system/machine.hpp"

namespace fourfold::core::amazons {
namespace {

/// The squares that lie within one machine word, where all is about twice as quick.
constexpr Squares kFirstRows = rectangle(6, kLargestSize);

Square transposed(Square square) { return square_at(column_of(square), row_of(square)); }

Squares transposed_all(Squares squares) {
  Squares image = 0;
  for (const Square square : each(squares)) image |= only(transposed(square));
  return image;
}

/// A tall board is laid on its side, which changes no outcome.
bool is_turned(const State& state) { return state.size().height > state.size().width; }

Test<Squares> test_of(const State& state, int spare) {
  const auto [mover, waiter, empty] = Snapshot::of(state);
  if (!is_turned(state)) return {mover, waiter, empty, spare};
  return {transposed_all(mover), transposed_all(waiter), transposed_all(empty), spare};
}

/// Calls `work` with the test in the narrowest sets that hold it.
auto with_narrowest(const Test<Squares>& test, const auto& work) {
  using Narrow = std::uint64_t;
  if (((test.mover | test.waiter | test.empty) & ~kFirstRows) != 0) return work(test);
  return work(Test<Narrow>{static_cast<Narrow>(test.mover), static_cast<Narrow>(test.waiter),
                           static_cast<Narrow>(test.empty), test.spare});
}

}  // namespace

Solver::Solver(int threads, std::size_t memory, std::function<void(const Finding&)> on_costly) {
  const std::size_t for_filling = std::min(memory / 8 / threads, 32 * kMiB);
  // NOLINTNEXTLINE(modernize-make-unique): it cannot be moved, and has no constructor.
  commons_.reset(new Commons{
      threads, for_filling, OutcomeTable(memory - for_filling * threads), std::move(on_costly),
      std::vector<std::atomic<std::uint64_t>>(std::bit_ceil(1024U * threads))});
}

Solver::~Solver() = default;

bool Solver::wins(const State& state, int spare, Allowance& allowance,
                  const ThreadContext& context) {
  return with_narrowest(test_of(state, spare), [&]<class Set>(const Test<Set>& test) {
    return SolverThread<Set>(*commons_, allowance, context, false).solve(test);
  });
}

std::optional<Move> Solver::winning_move(const State& state, int spare, Allowance& allowance,
                                         const ThreadContext& context) {
  if (!wins(state, spare, allowance, context)) return std::nullopt;
  const auto move = with_narrowest(test_of(state, spare), [&]<class Set>(const Test<Set>& test) {
    return SolverThread<Set>(*commons_, allowance, context, false).winning_move(test);
  });
  if (!move || !is_turned(state)) return move;
  return Move{transposed(move->from), transposed(move->to), transposed(move->arrow)};
}

bool Solver::help(const ThreadContext& context) {
  std::unique_lock lock(commons_->mutex);
  if (commons_->roots.empty()) return false;
  const std::shared_ptr<OpenRoot> root = commons_->roots.front();
  lock.unlock();
  const Limits while_wanted{.heartbeat = [&] {
    if (!root->is_open) throw Allowance::Spent{};
  }};
  Allowance allowance(while_wanted);
  try {
    with_narrowest(root->test, [&]<class Set>(const Test<Set>& test) {
      return SolverThread<Set>(*commons_, allowance, context, true).solve(test);
    });
  } catch (const Allowance::Spent&) {
    // Its owner has the result, or has given up.
  }
  return true;
}

void Solver::learn(const Finding& finding) {
  commons_->table.count_stores(1);
  commons_->table.store(finding.key, SpareBounds::from(finding.spare, finding.wins), finding.nodes);
}

std::vector<Stage> Solver::progress() const {
  const std::lock_guard lock(commons_->mutex);
  return commons_->roots.empty() ? std::vector<Stage>() : commons_->roots.front()->stages;
}

std::uint64_t Solver::nodes() const { return commons_->nodes; }

}  // namespace fourfold::core::amazons
