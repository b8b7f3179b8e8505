#pragma once

#include <algorithm>
#include <optional>

#include "checking/proof/rules.hpp"

namespace fourfold::core::proof {

/// With the opponent to move, the prover answers each move with the other cell of its pair.
///
/// Each cell of `uppers` is paired with the one under it, which must not be in `uppers` itself.
/// Playable cells that this leaves without an empty partner pair up from left to right.
///
/// Returns the premises under which that gets the prover `target`, or nothing if it does not do so
/// here. docs/proofs.md has the argument.
template <class Set>
std::optional<Set> premises_of_pairing(const State<Set>& now, const Set& uppers, int target) {
  const Grid<Set>& grid = *now.grid;
  const Set empty = grid.cells - now.filled();
  const Set sure = (uppers & empty) - now.playable;

  // What the opponent might get: lines that no pair stops, and cells that have no partner.
  Set dangers = grid.lines | empty;
  for (const int cell : sure) {
    dangers -= grid.touched_by[cell];
    dangers.remove(cell - 1);
  }
  const Set left_over = dangers & now.playable;
  int single = -1;
  for (const int cell : left_over) {
    if (single >= 0) dangers -= grid.touched_by[single] & grid.touched_by[cell];
    single = single >= 0 ? -1 : cell;
  }
  if (single >= 0) return std::nullopt;
  dangers -= left_over;

  // A line that the prover is sure of ends the game before anything above all its empty cells.
  Set sure_lines = grid.lines - now.opponent.once;
  for (const int cell : empty - sure) sure_lines -= grid.touched_by[cell];
  Set needed_stones;
  Set fatal_cells;  // The prover wins one ply after the first of these is played.
  int score = 0;
  for (const int line : sure_lines) {
    const Set missing = grid.cells_of[line] & empty;
    Set too_late = grid.cells | grid.lines;
    for (const int cell : missing) too_late &= grid.above[cell];
    if (score >= target && ((dangers & too_late) - now.prover.once).empty()) continue;
    dangers -= too_late;
    needed_stones |= grid.cells_of[line] - missing;
    if (missing.size() == 1) {
      fatal_cells |= missing | (too_late & grid.cells);
      fatal_cells.add(missing.first() - 1);
    }
    score = std::max(fatal_cells.size() / 2, 1);
  }
  if (score < target || !(dangers - now.prover.once).empty()) return std::nullopt;
  return dangers | needed_stones;
}

}  // namespace fourfold::core::proof
