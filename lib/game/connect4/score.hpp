#pragma once

#include <algorithm>
#include <optional>

#include "game/connect4/position.hpp"

namespace fourfold::core {

// Scores follow Pascal Pons's convention: for the side to move, 0 for a draw, and the larger the
// sooner the win. See docs/scores.md.

/// Beyond the score of any position on any board.
constexpr int kInfiniteScore = 63;

/// The score for winning with a stone that is dropped onto a board holding `stones`.
constexpr int win_score(Board board, int stones) { return (board.cells() + 1 - stones) / 2; }

/// The weak score: 1 for a win, 0 for a draw, -1 for a loss.
constexpr int outcome_of(int score) { return std::clamp(score, -1, 1); }

/// The score where it takes no search: the game is over, or the mover can end it.
std::optional<int> immediate_score(const Position& position);

/// The plies until the game ends with best play, given the position's exact score.
int plies_left(const Position& position, int score);

/// What is proven about a score: it lies from `lower` to `upper`, both included.
struct Bounds {
  int lower = -kInfiniteScore;
  int upper = kInfiniteScore;

  static constexpr Bounds exactly(int score) { return {score, score}; }
  static constexpr Bounds at_least(int score) { return {score, kInfiniteScore}; }
  static constexpr Bounds at_most(int score) { return {-kInfiniteScore, score}; }
  /// The scores that have the given weak score.
  static constexpr Bounds of_outcome(int outcome) {
    return outcome > 0 ? at_least(1) : outcome < 0 ? at_most(-1) : exactly(0);
  }
  /// What a stored value says: it is the score or, if `is_weak`, the outcome.
  static constexpr Bounds of_value(int value, bool is_weak) {
    return is_weak ? of_outcome(value) : exactly(value);
  }

  [[nodiscard]] constexpr bool is_exact() const { return lower == upper; }
  [[nodiscard]] constexpr bool contains(int score) const {
    return lower <= score && score <= upper;
  }
  /// Whether it is known if the score reaches `target`.
  [[nodiscard]] constexpr bool decides(int target) const {
    return lower >= target || upper < target;
  }
  [[nodiscard]] constexpr Bounds weak() const { return {outcome_of(lower), outcome_of(upper)}; }
  /// Whether the score is known, or the outcome if that is all that is wanted.
  [[nodiscard]] constexpr bool is_settled(bool outcome_only) const {
    return (outcome_only ? weak() : *this).is_exact();
  }

  /// The same bounds for the other player.
  constexpr Bounds operator-() const { return {-upper, -lower}; }
  constexpr Bounds operator&(Bounds other) const {
    return {std::max(lower, other.lower), std::min(upper, other.upper)};
  }
  constexpr Bounds& operator&=(Bounds other) { return *this = *this & other; }
  bool operator==(const Bounds&) const = default;
};

/// The scores that the number of stones leaves possible; exact where `immediate_score` is.
Bounds possible_scores(const Position& position);

}  // namespace fourfold::core
