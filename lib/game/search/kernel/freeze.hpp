#pragma once

#include "game/search/kernel/children.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// Frozen columns: the waiter settles some columns by the follow-up rule, and leaves only the
/// others to the search. All heights of the frozen columns then share one proof.
///
///     . . . . . . .        n . . . . . n
///     . . . X . . .        X . . X . . X
///     . . X O . . .        n . X O . . n
///     . . O X O . .        X . O X O . X
///
/// X is to move. The frozen columns are filled in advance: X gets the lower cell of each pair, and
/// any playable cell that is left over. The upper cells become neutral.
///
/// Say that the waiter wins that smaller game. In the real one it answers a move in a frozen column
/// on top, or a left-over cell with another, of which there is an even number. Elsewhere it plays
/// as in the frozen game. The mover never has a stone that it lacks there, and the waiter has all
/// of its own that are not neutral. So the waiter wins, with no more stones on the board.
///
/// A draw carries over too, but only if the number of empty cells is even. Otherwise the mover
/// fills the smaller game's last cell, and the waiter would have to begin a pair. A loss does not
/// carry over, since it may come sooner by all the frozen cells.
///
/// Returns the frozen game, unless it cannot show that the mover fails to reach `target`, or leaves
/// nothing to search.
template <class Shape, class Word>
FOURFOLD_INLINE std::optional<Node<Word>> freeze(const Shape& shape, const Node<Word>& node,
                                                 int target, Word columns) {
  const Word playable = shape.playable(node.occupied);
  Word cells = columns & ~node.occupied;
  if (count_cells(cells) % 2 != 0)
    cells = cells & ~shape.columns_holding(lowest(cells & playable & shape.follower_rows()));
  const Word uppers = cells & shape.follower_rows() & ~playable;
  if (is_empty(uppers)) return std::nullopt;

  Node<Word> frozen{
      node.mover | (cells ^ uppers),    node.occupied | cells, {}, node.waiter_threats & ~cells, {},
      node.stones + count_cells(cells), node.neutral | uppers};
  frozen.mover_threats = shape.threats(frozen.mover, frozen.occupied);
  frozen.moves = shape.safe_moves(frozen.occupied, frozen.waiter_threats);
  const int empties = shape.cell_count() - frozen.stones;
  if (target > 1 - empties % 2 || any(shape.lines_within(frozen.mover)) ||
      !is_empty(frozen.mover_threats & playable) || !is_open(shape, frozen, target))
    return std::nullopt;
  return frozen;
}

/// The columns that are worth freezing: those with no threat of the waiter, and no cell of a line
/// that beats the follow-up rule. Any choice would be sound.
template <class Shape, class Word>
FOURFOLD_INLINE Word idle_columns(const Shape& shape, const Node<Word>& node) {
  const auto plan = plan_follow_up(shape, node);
  const Word beating = shape.cells_of(shape.lines_within(plan.mover_cells) &
                                      ~shape.horizontal_lines(plan.undercut_starts));
  const Word unanswered = node.mover_threats & ~shape.follower_rows();
  return shape.cells() &
         ~shape.columns_holding((beating & ~node.occupied) | node.waiter_threats | unanswered);
}

}  // namespace fourfold::core::FOURFOLD_ISA
