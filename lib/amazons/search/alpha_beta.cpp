#include <deque>
#include <mutex>

#include "amazons/search/engine.hpp"
#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core::amazons {
namespace {

constexpr Value kInfinity = 1000;
constexpr std::uint64_t kNodesPerCheck = 512;

/// One thread's negamax.
class Searcher {
 public:
  Searcher(const SearchSetup& setup, MoveTable& table, Allowance& allowance)
      : setup_(setup), chooser_(setup.evaluator), table_(table), allowance_(allowance) {}

  /// The value if it lies inside the window, and otherwise a bound beyond it. `depth` is at
  /// least 1.
  Value search(const State& state, int depth, Value alpha, Value beta) {
    if (state.is_over()) return setup_.evaluator.evaluate(state.board());
    check_allowance();
    const std::uint64_t hash = MoveTable::hash_of(state);
    const auto known = table_.probe(hash);
    if (known && known->depth == depth && is_decisive(*known, alpha, beta)) return known->value;

    Visit visit{state, depth, alpha, beta};
    if (known && state.objection_to(known->move).empty()) visit.tried_first = known->move;
    const bool cut_off = depth == 1 ? search_leaves(visit) : search_moves(visit);
    if (cut_off) history_of(state, visit.best.move) += static_cast<float>(depth * depth);
    const MoveTable::Bound bound = cut_off                     ? MoveTable::kLower
                                   : visit.best.value <= alpha ? MoveTable::kUpper
                                                               : MoveTable::kExact;
    table_.store(hash,
                 {visit.best.move, static_cast<std::uint8_t>(depth), bound, visit.best.value});
    return visit.best.value;
  }

  /// The whole moves that start with the best few steps. The list lasts until the next at that
  /// depth.
  std::span<Choice> list_moves(const State& state, std::size_t steps, int depth) {
    std::vector<Choice>& moves = moves_by_depth_[depth];
    moves.clear();
    for (const Choice& step : best_of(chooser_.steps(state), steps)) {
      const auto arrows = chooser_.shots(state, step.move);
      moves.insert(moves.end(), arrows.begin(), arrows.end());
    }
    return moves;
  }

  std::uint64_t take_nodes() { return chooser_.take_nodes(); }

 private:
  struct Visit {
    const State& state;
    int depth;
    Value alpha;
    Value beta;
    std::optional<Move> tried_first;
    Choice best{{}, -kInfinity};

    /// True if the move is enough for a cutoff.
    bool offer(const Choice& choice) {
      if (choice.value > best.value) best = choice;
      alpha = std::max(alpha, choice.value);
      return alpha >= beta;
    }
  };

  static bool is_decisive(const MoveTable::Entry& entry, Value alpha, Value beta) {
    return entry.bound == MoveTable::kExact ||
           (entry.bound == MoveTable::kLower ? entry.value >= beta : entry.value <= alpha);
  }

  void check_allowance() {
    if (chooser_.nodes() + ++visits_ < kNodesPerCheck) return;
    visits_ = 0;
    allowance_.charge(chooser_.take_nodes());
  }

  /// The last move, whose arrows are evaluated together.
  bool search_leaves(Visit& visit) {
    const auto try_step = [&](Move step) {
      const auto shots = chooser_.shots(visit.state, step);
      return visit.offer(*std::min_element(shots.begin(), shots.end(), kIsBetter));
    };
    if (visit.tried_first && try_step(*visit.tried_first)) return true;
    const auto steps = chooser_.steps(visit.state);
    prefer_what_has_worked(visit.state, steps);
    return std::ranges::any_of(best_of(steps, steps_to_try(1)),
                               [&](const Choice& step) { return try_step(step.move); });
  }

  bool search_moves(Visit& visit) {
    if (visit.tried_first && search_move(visit, *visit.tried_first)) return true;
    const auto moves = list_moves(visit.state, steps_to_try(visit.depth), visit.depth);
    const auto best = best_of(moves, moves_to_try(visit.depth));
    prefer_what_has_worked(visit.state, best);
    for (const Choice& choice : best_of(best)) {
      if (choice.move != visit.tried_first && search_move(visit, choice.move)) return true;
    }
    return false;
  }

  bool search_move(Visit& visit, Move move) {
    return visit.offer(
        {move, -search(visit.state.after(move), visit.depth - 1, -visit.beta, -visit.alpha)});
  }

  void prefer_what_has_worked(const State& state, std::span<Choice> choices) {
    for (Choice& choice : choices) {
      const float history = history_of(state, choice.move);
      choice.value += history / (history + 8);
    }
  }

  float& history_of(const State& state, Move move) {
    return history_[(state.mover() * kSquares + move.from) * kSquares + move.to];
  }

  [[nodiscard]] std::size_t steps_to_try(int depth) const {
    return setup_.method == Method::kFullWidth ? SIZE_MAX : 4 + 3 * depth;
  }
  [[nodiscard]] std::size_t moves_to_try(int depth) const {
    return setup_.method == Method::kFullWidth ? SIZE_MAX : 6 + 4 * depth;
  }

  const SearchSetup& setup_;
  Chooser chooser_;
  MoveTable& table_;
  Allowance& allowance_;
  std::uint64_t visits_ = 0;
  std::vector<float> history_ = std::vector<float>(std::size_t{2} * kSquares * kSquares);
  std::array<std::vector<Choice>, MoveTable::kDeepest + 1> moves_by_depth_;
};

/// Puts the best move first, even if the allowance ends before all are searched; false then.
bool deepen(const State& state, int depth, std::span<Choice> moves,
            std::deque<Searcher>& searchers) {
  std::mutex mutex;
  std::size_t best = 0;
  std::atomic<Value> alpha = -kInfinity;
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> is_whole = true;
  const auto search_until = [&](std::size_t end, Searcher& searcher) {
    try {
      for (std::size_t index = 0; (index = next++) < end;) {
        const Value value =
            -searcher.search(state.after(moves[index].move), depth - 1, -kInfinity, -alpha);
        const std::lock_guard lock(mutex);
        if (value <= alpha) continue;
        alpha = moves[index].value = value;
        best = index;
      }
    } catch (const Allowance::Spent&) {
      is_whole = false;
    }
  };
  search_until(1, searchers[0]);
  next = 1;
  if (is_whole)
    run_on_threads(static_cast<int>(searchers.size()),
                   [&](int thread) { search_until(moves.size(), searchers[thread]); });
  const auto winner = moves.begin() + static_cast<std::ptrdiff_t>(best);
  std::rotate(moves.begin(), winner, winner + 1);
  return is_whole;
}

}  // namespace

Analysis alpha_beta(const State& state, const Limits& limits, const SearchSetup& setup,
                    MoveTable& table) {
  Allowance allowance(limits);
  std::deque<Searcher> searchers;
  while (std::ssize(searchers) < setup.threads) searchers.emplace_back(setup, table, allowance);

  const auto moves = best_of(searchers[0].list_moves(state, SIZE_MAX, 0));
  const int deepest = std::min({limits.depth, count(state.empty()), MoveTable::kDeepest});
  int depth = 1;
  for (; depth < deepest; ++depth) {
    const std::size_t width = setup.method == Method::kFullWidth ? SIZE_MAX : 30 * (depth + 1);
    if (!deepen(state, depth + 1, moves.first(std::min(moves.size(), width)), searchers)) break;
  }
  for (Searcher& searcher : searchers) allowance.add(searcher.take_nodes());

  std::vector<Move> line{moves[0].move};
  for (State next = state.after(line[0]); std::ssize(line) < depth;) {
    const auto known = table.probe(MoveTable::hash_of(next));
    if (!known || !next.objection_to(known->move).empty()) break;
    next = next.after(line.emplace_back(known->move));
  }
  return {line, moves[0].value, false, depth, allowance.nodes()};
}

}  // namespace fourfold::core::amazons
