#include "amazons/exact/solver.hpp"

#include "amazons/exact/solver_thread.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core::amazons {
namespace {

Square transposed(Square square) { return square_at(column_of(square), row_of(square)); }

bool is_turned(const State& state) { return state.size().height > state.size().width; }

}  // namespace

Bitboards<> board_to_solve(const State& state, int spare) {
  const auto laid = [&](Squares squares) {
    return is_turned(state) ? image_of(squares, transposed) : squares;
  };
  return {laid(state.board().mover), laid(state.board().waiter), laid(state.empty()), spare};
}

Solver::Solver(int threads, std::size_t memory, OnResult on_costly, const Evaluator& evaluator)
    : threads_(threads),
      table_(memory),
      on_costly_(std::move(on_costly)),
      evaluator_(evaluator),
      busy_(std::bit_ceil(1024U * threads)) {}

bool Solver::wins(const Bitboards<>& board, Allowance& allowance) {
  return Thread(*this, allowance, false).solve(board);
}

std::optional<Move> Solver::winning_move(const State& state, int spare, Allowance& allowance) {
  const auto move = Thread(*this, allowance, false).winning_move(board_to_solve(state, spare));
  if (!move || !is_turned(state)) return move;
  return Move{transposed(move->from), transposed(move->to), transposed(move->arrow)};
}

bool Solver::help(const Heartbeat& heartbeat) {
  std::unique_lock lock(mutex_);
  if (roots_.empty()) return false;
  const std::shared_ptr<OpenRoot> root = roots_.front();
  lock.unlock();
  Allowance while_wanted({.heartbeat = [&] {
    heartbeat();
    if (!root->is_open) throw Allowance::Spent{};
  }});
  try {
    Thread(*this, while_wanted, true).solve(root->board);
  } catch (const Allowance::Spent&) {
    // Its owner has the result, or has given up.
  }
  return true;
}

std::string Solver::progress() const {
  const std::lock_guard lock(mutex_);
  if (roots_.empty()) return "";
  std::string text = fmt::format("{:.3g} nodes; moves refuted by depth:", 1.0 * nodes_);
  for (const auto& [failed, moves] : roots_.front()->refuted)
    text += fmt::format(" {}/{}", failed, moves);
  return text;
}

}  // namespace fourfold::core::amazons
