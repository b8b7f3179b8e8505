#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "checking/proof/claim.hpp"
#include "checking/proof/rules.hpp"

namespace fourfold::core::proof {

/// With the opponent to move, the prover holds out by keeping away from some cells.
///
/// A pair of the plan is two playable cells, or else a *trigger* and the *claimed* cell on top of
/// it. The prover never plays a trigger. It answers a move with the other cell of its pair, else on
/// top of it, else anywhere, until a move leaves nothing but triggers to play.
///
/// Returns the premises under which that gets the prover `target`, or nothing if the plan is
/// malformed or does not do so here. docs/proofs.md has the argument.
template <class Set>
std::optional<Set> premises_of_delay(const State<Set>& now, const std::vector<Pair>& plan,
                                     int target) {
  const Grid<Set>& grid = *now.grid;
  const Set empty = grid.cells - now.filled();
  Set unpaired = empty;
  Set triggers;
  Set dangers = grid.lines;
  for (const auto& [lower, upper] : plan) {
    if (lower < 0 || lower >= upper || upper >= grid.width * grid.height) return std::nullopt;
    if (!unpaired.has(lower) || !unpaired.has(upper)) return std::nullopt;
    unpaired.remove(lower);
    unpaired.remove(upper);
    if (now.playable.has(lower) && now.playable.has(upper)) {
      dangers -= grid.touched_by[lower] & grid.touched_by[upper];
    } else if (upper == lower + 1 && upper % grid.height != 0) {
      triggers.add(lower);
      dangers -= grid.touched_by[upper];
    } else {
      return std::nullopt;
    }
  }
  for (const int cell : unpaired - now.playable) {
    if (unpaired.has(cell - 1)) dangers -= grid.touched_by[cell - 1] & grid.touched_by[cell];
  }

  // The plan ends after an odd number of plies, with each column at a *stop*: a trigger or its top.
  Set needed_stones;
  int to_first_stops = 0;
  int odd_detour = now.empty_cells;  // The least odd way from a column's first stop to a later one.
  for (const Set& column : grid.columns) {
    const int top = column.first() + grid.height;
    const Set stops = triggers & column;
    const int first_stop = stops.empty() ? top : stops.first();
    to_first_stops += (empty & column).size() - (top - first_stop);
    for (int cell = first_stop; cell <= top; ++cell) {
      if (cell < top && !stops.has(cell)) continue;
      if ((cell - first_stop) % 2 != 0) odd_detour = std::min(odd_detour, cell - first_stop);
      if (cell == top) break;
      const Set wins = now.lines_lacking(1, true) & grid.touched_by[cell + 1];
      if (wins.empty()) continue;
      needed_stones |= grid.cells_of[wins.first()] - empty;
      dangers -= grid.above[cell + 1];
      break;
    }
  }
  const int plies = to_first_stops + (to_first_stops % 2 == 0 ? odd_detour : 0);
  if (-now.win_score(plies + 1) < target || !(dangers - now.prover.once).empty())
    return std::nullopt;
  return dangers | needed_stones;
}

}  // namespace fourfold::core::proof
