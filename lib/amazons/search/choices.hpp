#pragma once

#include "amazons/eval/evaluator.hpp"

namespace fourfold::core::amazons {

/// A queen reaches at most this many squares.
constexpr std::size_t kLongestReach = 35;
constexpr std::size_t kMostSteps = kQueensPerSide * kLongestReach;

/// Lists and values the two halves of a move, for one thread. A list lasts until the next of its
/// kind is asked for.
class Chooser {
 public:
  explicit Chooser(const Evaluator& evaluator) : evaluator_(evaluator) {}

  /// The queen moves, valued as if no arrow followed.
  std::span<Choice> steps(const State& state) {
    std::size_t size = 0;
    state.board().any_step([&](Move step) {
      steps_[size++].move = step;
      return false;
    });
    return valued(state, {steps_.data(), size});
  }

  /// The arrows after a queen's move.
  std::span<Choice> shots(const State& state, Move step) {
    std::size_t size = 0;
    for (const Square arrow : each(state.board().targets(step)))
      shots_[size++].move = {step.from, step.to, arrow};
    return valued(state, {shots_.data(), size});
  }

  /// The positions evaluated since the last call.
  std::uint64_t take_nodes() { return std::exchange(nodes_, 0); }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  std::span<Choice> valued(const State& state, std::span<Choice> choices) {
    evaluator_.evaluate(state.board(), choices);
    nodes_ += choices.size();
    return choices;
  }

  const Evaluator& evaluator_;
  std::uint64_t nodes_ = 0;
  std::array<Choice, kMostSteps> steps_;
  std::array<Choice, kLongestReach> shots_;
};

inline constexpr auto kIsBetter = [](const Choice& a, const Choice& b) {
  return a.value > b.value;
};

/// Sorts the best `count` to the front, and returns them.
inline std::span<Choice> best_of(std::span<Choice> choices, std::size_t count = SIZE_MAX) {
  const std::span<Choice> best = choices.first(std::min(count, choices.size()));
  std::nth_element(choices.begin(), choices.begin() + std::ssize(best), choices.end(), kIsBetter);
  std::sort(best.begin(), best.end(), kIsBetter);
  return best;
}

}  // namespace fourfold::core::amazons
