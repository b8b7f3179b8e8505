#pragma once

#include "game/search/kernel/geometry.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// What the waiter achieves by answering every move with its partner in a fixed pairing. This joins
/// Victor Allis's claim-even, base-inverse, after-even and odd-threat rules, for any height.
///
/// The pairing. From the top of each column down, pair the empty cells two by two. The mover can
/// only take the lower of a pair, and the waiter then takes the upper. A column with an odd number
/// of empty cells has its playable cell left over. If the board's number of empty cells is even,
/// the left-over cells pair up among themselves, and we count them all as the mover's.
///
/// If that number is odd, the waiter needs a threat, not yet playable, on a row that the pairing
/// would give to the mover. That column is paired one row lower instead, which gives the waiter the
/// threat and changes the number of left-over cells by one, to even. The column's top cell now has
/// no partner, but it lies above the threat, where the game never gets.
///
/// The bound. The waiter always has its answer, so it is sure of every upper cell. The mover gets
/// no cell above a threat that the waiter is sure of, and no horizontal line straight above one
/// that the waiter is sure of: the waiter would have won first. If the mover has no line in what
/// is left, it cannot win; if the waiter is also sure of a line, the waiter wins.
template <class Cells>
struct FollowUp {
  Cells waiter_cells;  ///< The waiter's stones, and the empty cells that it is sure of.
  Cells mover_cells;   ///< The mover's stones, and the empty cells that it might get.
  Cells sure_threats;
  Cells undercut_starts;  ///< First cells of horizontal lines that come too late for the mover.
  Cells odd_threat;       ///< The threat that mends an odd number of empty cells, if any.
};

template <class Shape, class Cells, class Mask>
FOURFOLD_INLINE FollowUp<Cells> plan_follow_up(const Shape& shape, const Cells& mover,
                                               const Cells& waiter, const Cells& occupied,
                                               const Cells& waiter_threats,
                                               const Mask& odd_empties) {
  const Cells empty = ~occupied & shape.cells();
  const Cells later = empty & ~shape.playable(occupied);
  const Cells odd_threat =
      select(odd_empties, lowest(waiter_threats & later & ~shape.follower_rows()), Cells{});
  const Cells sure = later & (shape.columns_holding(odd_threat) ^ shape.follower_rows());
  const Cells sure_threats = waiter_threats & sure;
  const Cells waiter_cells = waiter | sure;
  return {waiter_cells, mover | (empty & ~sure & ~shape.above(sure_threats)), sure_threats,
          shape.above(shape.line_starts(waiter_cells, shape.across())), odd_threat};
}

/// The first cells of the lines that the mover might still complete.
template <class Shape, class Cells>
FOURFOLD_INLINE Cells lines_beating(const Shape& shape, const FollowUp<Cells>& plan) {
  return (shape.line_starts(plan.mover_cells, shape.across()) & ~plan.undercut_starts) |
         shape.line_starts(plan.mover_cells, shape.rising()) |
         shape.line_starts(plan.mover_cells, shape.falling()) |
         shape.line_starts(plan.mover_cells, 1);
}

/// The least that the waiter scores with a plan that no line beats.
///
/// The waiter wins as soon as the mover plays under a sure threat. So of the cells from there up,
/// in all such columns together, only two are ever played, and the game ends that much sooner.
template <class Shape, class Cells>
FOURFOLD_INLINE Ints follow_up_score(const Shape& shape, const FollowUp<Cells>& plan) {
  const Ints by_threats = Ints(U64s(popcount(shape.from(plan.sure_threats >> 1))) >> 1);
  const Cells sure_lines = shape.line_starts(plan.waiter_cells, shape.across()) |
                           shape.line_starts(plan.waiter_cells, shape.rising()) |
                           shape.line_starts(plan.waiter_cells, shape.falling());
  return select(by_threats == 0, Ints(is_empty(sure_lines) + 1), by_threats);
}

}  // namespace fourfold::core::FOURFOLD_ISA
