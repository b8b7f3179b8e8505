#include "amazons/search/duel.hpp"

#include <cmath>
#include <unordered_map>

#include "amazons/search/choices.hpp"

namespace fourfold::amazons {
namespace {

constexpr std::size_t kBytesPerKnownState = 96;

struct StateHash {
  std::size_t operator()(const State& state) const noexcept { return state.hash(); }
};

/// Only the difference in spare moves matters: a side can answer its opponent's with its own.
class Duel {
 public:
  Duel(const Evaluator& evaluator, Allowance& allowance, std::size_t memory)
      : chooser_(evaluator), allowance_(allowance), most_entries_(memory / kBytesPerKnownState) {}

  DuelResult solve(const State& state, Value guess) {
    int spare = static_cast<int>(std::ceil(-guess));
    while (!wins(state, spare)) ++spare;
    while (wins(state, spare - 1)) --spare;
    return {spare, winning_move(state, spare)};
  }

 private:
  /// The mover loses with `too_few` spare moves or fewer, and wins with `enough` or more.
  struct Known {
    int too_few;
    int enough;
  };

  bool wins(const State& state, int spare) {
    // Each move uses up a square, so neither side can make more than there are.
    const int squares = count(state.empty());
    const auto found = known_.find(state);
    Known known = found != known_.end() ? found->second : Known{-squares, squares + 1};
    if (spare <= known.too_few || spare >= known.enough) return spare >= known.enough;

    const bool is_won =
        winning_move(state, spare) ||
        (spare > 0 && !wins(state.with_mover(opponent_of(state.mover())), 1 - spare));
    (is_won ? known.enough : known.too_few) = spare;
    if (known_.size() >= most_entries_) known_.clear();
    known_[state] = known;
    return is_won;
  }

  std::optional<Move> winning_move(const State& state, int spare) {
    std::vector<Choice> moves;
    chooser_.add_moves(state, SIZE_MAX, moves);
    allowance_.charge(chooser_.take_nodes() + 1);
    for (const Choice& choice : best_of(moves, moves.size())) {
      if (!wins(state.after(choice.move), -spare)) return choice.move;
    }
    return std::nullopt;
  }

  Chooser chooser_;
  Allowance& allowance_;
  std::size_t most_entries_;
  std::unordered_map<State, Known, StateHash> known_;
};

}  // namespace

std::optional<DuelResult> solve_duel(const State& state, const Evaluator& evaluator,
                                     Allowance& allowance, std::size_t memory) {
  try {
    return Duel(evaluator, allowance, memory).solve(state, evaluator.evaluate(state));
  } catch (const Allowance::Spent&) {
    return std::nullopt;
  }
}

}  // namespace fourfold::amazons
