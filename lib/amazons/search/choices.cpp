#include "amazons/search/choices.hpp"

#include <algorithm>

namespace fourfold::core::amazons {

std::span<Choice> Chooser::steps(const State& state) {
  const Snapshot now = Snapshot::of(state);
  std::size_t size = 0;
  for (const Square from : each(now.mover)) {
    for (const Square to : each(queen_reach(from, now.empty))) {
      const Squares change = only(from) | only(to);
      positions_[size] = {now.waiter, now.mover ^ change, now.empty ^ change};
      steps_[size++].move = {from, to};
    }
  }
  return valued({steps_.data(), size});
}

std::span<Choice> Chooser::shots(const State& state, Square from, Square to) {
  const Snapshot now = Snapshot::of(state);
  const Squares change = only(from) | only(to);
  std::size_t size = 0;
  for (const Square arrow : each(state.targets(from, to))) {
    positions_[size] = {now.waiter, now.mover ^ change, now.empty ^ change ^ only(arrow)};
    shots_[size++].move = {from, to, arrow};
  }
  return valued({shots_.data(), size});
}

void Chooser::add_moves(const State& state, std::size_t most_steps, std::vector<Choice>& moves) {
  for (const Choice& step : best_of(steps(state), most_steps)) {
    const auto arrows = shots(state, step.move.from, step.move.to);
    moves.insert(moves.end(), arrows.begin(), arrows.end());
  }
}

std::span<Choice> Chooser::valued(std::span<Choice> choices) {
  evaluator_.evaluate({positions_.data(), choices.size()}, values_.data());
  for (std::size_t index = 0; index < choices.size(); ++index)
    choices[index].value = -values_[index];
  nodes_ += choices.size();
  return choices;
}

std::span<Choice> best_of(std::span<Choice> choices, std::size_t count) {
  const std::span<Choice> best = choices.first(std::min(count, choices.size()));
  const auto is_better = [](const Choice& a, const Choice& b) { return a.value > b.value; };
  std::nth_element(choices.begin(), choices.begin() + std::ssize(best), choices.end(), is_better);
  std::sort(best.begin(), best.end(), is_better);
  return best;
}

}  // namespace fourfold::core::amazons
