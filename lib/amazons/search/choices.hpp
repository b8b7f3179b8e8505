#pragma once

#include <array>
#include <span>
#include <utility>

#include "amazons/eval/evaluator.hpp"

namespace fourfold::core::amazons {

/// A queen reaches at most this many squares.
constexpr std::size_t kLongestReach = 35;
constexpr std::size_t kMostSteps = kQueensPerSide * kLongestReach;

/// A move, or its first half, with its static value for the side that makes it.
struct Choice {
  Move move;
  Value value = 0;
};

/// Lists and values the two halves of a move, for one thread. A list lasts until the next of its
/// kind is asked for.
class Chooser {
 public:
  explicit Chooser(const Evaluator& evaluator) : evaluator_(evaluator) {}

  /// The queen moves, valued as if no arrow followed.
  std::span<Choice> steps(const State& state);
  /// The arrows after a queen's move.
  std::span<Choice> shots(const State& state, Square from, Square to);
  /// Appends the whole moves that start with the best few queen moves.
  void add_moves(const State& state, std::size_t most_steps, std::vector<Choice>& moves);

  /// The positions evaluated since the last call.
  std::uint64_t take_nodes() { return std::exchange(nodes_, 0); }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  std::span<Choice> valued(std::span<Choice> choices);

  const Evaluator& evaluator_;
  std::uint64_t nodes_ = 0;
  std::array<Choice, kMostSteps> steps_;
  std::array<Choice, kLongestReach> shots_;
  std::array<Snapshot, kMostSteps> positions_;
  std::array<Value, kMostSteps> values_;
};

/// Sorts the best `count` to the front, and returns them.
std::span<Choice> best_of(std::span<Choice> choices, std::size_t count);

}  // namespace fourfold::core::amazons
