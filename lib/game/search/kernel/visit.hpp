#pragma once

#include "game/search/kernel/history.hpp"
#include "game/search/kernel/lemmas.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// The state of one node's search.
template <class Shape>
struct Visit {
  using Word = typename Shape::Word;

  static constexpr int kFrozenGame = -1;

  Node<Word> node;
  int target;
  int horizon;  ///< The plies until it is too late for a win that would decide the test.
  Children<Shape> children;

  Columns open;             ///< The moves that are still undecided; none once the node is.
  Columns failed;           ///< The moves that were searched in vain.
  int column;               ///< The move that is being searched, or `kFrozenGame`.
  int bound;                ///< The score of the move that succeeded, or the best that failed.
  Premises<Word> premises;  ///< Those of the move that succeeded, or of all that failed.
  std::uint64_t nodes_before;

  // These change no score, only what is tried first.
  typename History<Shape>::Contexts contexts;
  bool should_succeed;
  bool is_ranked;
  bool is_marked;  ///< As busy, by this thread.
  Goal surprise;   ///< The result for which the parent has not sought a lemma.
  LemmaBucket* own_bucket;
  std::array<LemmaBucket*, Shape::kColumns> buckets;  ///< Of the children, for the expected result.
  std::array<int, Shape::kColumns> ranks;

  [[nodiscard]] FOURFOLD_INLINE bool succeeds() const { return bound >= target; }

  /// That of the win which one side needs, and the other must prevent.
  [[nodiscard]] FOURFOLD_INLINE int deciding_score() const { return std::max(target, 1 - target); }

  [[nodiscard]] FOURFOLD_INLINE Bounds result() const {
    return succeeds() ? Bounds::at_least(bound) : Bounds::at_most(bound);
  }

  /// What must be shown for the node to succeed, or to fail.
  [[nodiscard]] FOURFOLD_INLINE Goal goal(bool of_success) const {
    return of_success ? Goal{node.player(), target} : Goal{1 - node.player(), 1 - target};
  }

  /// Whether the opponent is to move after a move and the forced replies.
  [[nodiscard]] FOURFOLD_INLINE bool passes_turn(int move) const {
    return children.passing.has(move);
  }

  [[nodiscard]] FOURFOLD_INLINE int target_after(int move) const {
    return passes_turn(move) ? 1 - target : target;
  }

  [[nodiscard]] FOURFOLD_INLINE Bounds for_mover(int move, Bounds of_child) const {
    return passes_turn(move) ? -of_child : of_child;
  }
};

}  // namespace fourfold::core::FOURFOLD_ISA
