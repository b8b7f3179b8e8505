#pragma once

#include "game/search/kernel/premises.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// The delay rule: how long the waiter holds out by keeping away from some cells.
///
///     O X O . .
///     O X X X c
///     X O O X t
///     X O X O O
///
/// X is to move. O *claims* the cell `c`: it never plays the *trigger* `t` under it, and takes `c`
/// if X plays `t`. The other empty cells are *free*. X has no line without a claimed cell, so it
/// cannot win while O finds a free cell to play.
///
/// The plan. No claimed cell is playable, or a trigger too. The waiter may also pair free cells
/// that are playable now. It answers a trigger with its claimed cell and a paired cell with its
/// partner, if that is still empty; else it plays on top of the move if that cell is free; and else
/// it plays any free cell.
///
/// The lines. While the waiter can keep to that, the mover completes no line that has a claimed
/// cell, or both cells of a pair, or two free cells on top of each other of which the lower is not
/// paired. Nor does it reach a cell above a claimed threat, since the waiter wins there.
///
/// The time. The plan fails only when the mover has just taken the last free cell that can be
/// reached, so count those: at first, the cells under each column's lowest trigger.
///
///  - If their number is odd, the mover can take the last, but not before all are played.
///  - If it is even, it stays even at the mover's turn, until a trigger and its claimed cell
///    uncover an odd run of free cells. Those must then be played too, with all that lies under
///    them. If there is no such run, or each lies above a claimed threat, the plan never fails.
///
/// After so many plies the waiter moves once more, and only then can the mover win.
template <class Word>
struct DelayPlan {
  Word claims;
  Word paired;
  Lines<Word> paired_lines;  ///< Those that hold both cells of a pair.

  [[nodiscard]] FOURFOLD_INLINE Word triggers() const { return claims >> 1; }
};

template <class Shape>
class DelayRule {
  using Word = typename Shape::Word;
  using Plan = DelayPlan<Word>;

 public:
  FOURFOLD_INLINE DelayRule(const Shape& shape, const Node<Word>& node)
      : shape_(shape), node_(node) {}

  /// The cells that the mover never gets.
  [[nodiscard]] FOURFOLD_INLINE Word denied(const Plan& plan) const {
    return plan.claims | shape_.above(plan.claims & node_.waiter_threats);
  }

  /// The most that the mover scores against a plan whose premises hold.
  [[nodiscard]] FOURFOLD_INLINE int bound(const Plan& plan) const {
    const Word covered = shape_.from(plan.triggers());
    const int left = count_cells(covered);
    if ((shape_.cell_count() - node_.stones - left) % 2 != 0) return left / 2;

    // Free runs are even as long as a column's claims keep to every second row, and end at its top.
    const Word odd_columns =
        shape_.columns_holding(covered & ~(covered << 1) & shape_.follower_rows());
    const Word out_of_step = plan.claims & (odd_columns ^ ~shape_.follower_rows());
    const Word in_step = covered & ~shape_.from(out_of_step >> 1);
    const Word to_play = in_step & (odd_columns | shape_.columns_holding(out_of_step)) &
                         ~shape_.columns_holding(in_step & plan.claims & node_.waiter_threats);
    if (is_empty(to_play)) return 0;
    int fewest = 3;
    const Word lasts = to_play & ~(to_play >> 1);
    for (Word cells = (to_play & ~(to_play << 1)) << 2; is_empty(cells & lasts); cells = cells << 2)
      fewest += 2;
    return (left - fewest) / 2;
  }

  /// The lines that the plan does not stop must be blocked already.
  [[nodiscard]] FOURFOLD_INLINE Premises<Word> premises(const Plan& plan) const {
    const Word free = shape_.cells() & ~(node_.occupied | plan.claims | plan.triggers());
    assert(is_empty(plan.claims &
                    (plan.triggers() | node_.occupied | shape_.playable(node_.occupied))) &&
           is_empty(plan.paired & ~(free & shape_.playable(node_.occupied))));
    const Word answered = free & (free >> 1) & ~plan.paired;
    // An upright line holds such a cell and the one above it, unless the line ends there.
    Word answered_starts = answered;
    for (int depth = 1; depth < shape_.line_length() - 1; ++depth)
      answered_starts = answered_starts | answered >> depth;
    const Lines<Word> answered_lines = only(kUp, Lines<Word>{} | answered_starts);
    const Word threats = plan.claims & node_.waiter_threats;
    return {
        shape_.lines_within(shape_.cells() & ~denied(plan)) & ~plan.paired_lines & ~answered_lines,
        PremiseRules(shape_).stones_behind(threats & ~shape_.above(threats), node_.waiter()) &
            node_.occupied};
  }

 private:
  const Shape& shape_;
  const Node<Word>& node_;
};

}  // namespace fourfold::core::FOURFOLD_ISA
