#include "amazons/exact/solver.hpp"

#include "amazons/exact/solver_thread.hpp"
#include "plumbing/system/machine.hpp"

namespace fourfold::core::amazons {
namespace {

Square transposed(Square square) { return square_at(column_of(square), row_of(square)); }

Squares transposed_all(Squares squares) {
  Squares image = 0;
  for (const Square square : each(squares)) image |= only(transposed(square));
  return image;
}

/// A tall board is laid on its side, which changes no outcome and may make it narrow.
bool is_turned(const State& state) { return state.size().height > state.size().width; }

}  // namespace

Test<> test_of(const State& state, int spare) {
  const auto [mover, waiter, empty] = Snapshot::of(state);
  if (!is_turned(state)) return {mover, waiter, empty, spare};
  return {transposed_all(mover), transposed_all(waiter), transposed_all(empty), spare};
}

Solver::Solver(int threads, std::size_t memory, std::function<void(const Finding&)> on_costly,
               const ProspectNetworks& networks) {
  const std::size_t for_filling = std::min(memory / 8 / threads, 32 * kMiB);
  // NOLINTNEXTLINE(modernize-make-unique): it cannot be moved, and has no constructor.
  commons_.reset(new Commons{
      threads, for_filling, OutcomeTable(memory - for_filling * threads), std::move(on_costly),
      &networks, std::vector<std::atomic<std::uint64_t>>(std::bit_ceil(1024U * threads))});
}

Solver::~Solver() = default;

bool Solver::wins(const State& state, int spare, Allowance& allowance,
                  const ThreadContext& context) {
  return wins(test_of(state, spare), allowance, context);
}

bool Solver::wins(const Test<>& test, Allowance& allowance, const ThreadContext& context) {
  return SolverThread(*commons_, allowance, context, false).solve(test);
}

std::optional<Move> Solver::winning_move(const State& state, int spare, Allowance& allowance,
                                         const ThreadContext& context) {
  if (!wins(state, spare, allowance, context)) return std::nullopt;
  const auto move =
      SolverThread(*commons_, allowance, context, false).winning_move(test_of(state, spare));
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
    SolverThread(*commons_, allowance, context, true).solve(root->test);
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
