#pragma once

// The rules of Connect-4 as the checker sees them. They use tables where the search shifts
// bitboards, so that a fault in one cannot be in the other.

#include <algorithm>
#include <array>
#include <vector>

#include "checking/proof/bit_set.hpp"

namespace fourfold::core::proof {

/// The cells of each line of four. A cell's number is `column * height + row`.
inline std::vector<std::array<int, 4>> lines_of_four(int width, int height) {
  std::vector<std::array<int, 4>> lines;
  for (const auto& [right, up] : {std::array{0, 1}, {1, -1}, {1, 0}, {1, 1}}) {
    for (int cell = 0; cell < width * height; ++cell) {
      const int last_row = cell % height + 3 * up;
      const int step = right * height + up;
      if (cell / height + 3 * right < width && last_row >= 0 && last_row < height)
        lines.push_back({cell, cell + step, cell + 2 * step, cell + 3 * step});
    }
  }
  return lines;
}

/// Numbers a board's cells, and after them its lines, so that one `Set` can hold both. A stone
/// *touches* its cell and the lines through it.
template <class Set>
struct Grid {
  int width;
  int height;
  Set cells;
  Set lines;
  std::vector<Set> columns;
  std::array<Set, Set::kCapacity> cells_of;    ///< By line.
  std::array<Set, Set::kCapacity> touched_by;  ///< By cell.
  std::array<Set, Set::kCapacity> above;       ///< By cell: all that the cells above it touch.
  std::array<int, Set::kCapacity> mirror_of{};

  Grid(int board_width, int board_height)
      : width(board_width), height(board_height), columns(width) {
    for (int cell = 0; cell < width * height; ++cell) {
      cells.add(cell);
      columns[cell / height].add(cell);
      touched_by[cell].add(cell);
      mirror_of[cell] = (width - 1 - cell / height) * height + cell % height;
    }
    int next_line = width * height;
    for (const auto& four : lines_of_four(width, height)) {
      for (const int cell : four) {
        cells_of[next_line].add(cell);
        touched_by[cell].add(next_line);
      }
      lines.add(next_line++);
    }
    for (const int line : lines) {
      Set through_all = lines;
      for (const int cell : cells_of[line]) through_all &= touched_by[mirror_of[cell]];
      mirror_of[line] = through_all.first();
    }
    for (int cell = width * height - 1; cell >= 0; --cell) {
      if ((cell + 1) % height != 0) above[cell] = above[cell + 1] | touched_by[cell + 1];
    }
  }

  [[nodiscard]] Set mirrored(const Set& set) const {
    Set image;
    for (const int member : set) image.add(mirror_of[member]);
    return image;
  }
};

/// What one player's stones touch: at least once, twice and three times.
template <class Set>
struct Stones {
  Set once;
  Set twice;
  Set thrice;

  void add(const Set& touched) {
    thrice |= twice & touched;
    twice |= once & touched;
    once |= touched;
  }
};

/// A position, seen by the *prover*: the player whose strategy is checked.
template <class Set>
struct State {
  const Grid<Set>* grid;
  Stones<Set> prover;
  Stones<Set> opponent;
  Set playable;  ///< The lowest empty cell of each column, which also tells the column heights.
  int empty_cells;

  explicit State(const Grid<Set>& board) : grid(&board), empty_cells(board.cells.size()) {
    for (const Set& column : board.columns) playable.add(column.first());
  }

  /// The cell must be playable.
  void play(int cell, bool by_prover) {
    (by_prover ? prover : opponent).add(grid->touched_by[cell]);
    playable.remove(cell);
    if (!grid->above[cell].empty()) playable.add(cell + 1);
    --empty_cells;
  }
  [[nodiscard]] State after(int cell, bool by_prover) const {
    State next = *this;
    next.play(cell, by_prover);
    return next;
  }

  /// The score for winning with the stone that comes `plies` after the next; 0 if there is none.
  [[nodiscard]] int win_score(int plies) const { return std::max(empty_cells + 1 - plies, 0) / 2; }

  /// The lines in which a player has at least three stones, and the other has none.
  [[nodiscard]] Set lines_lacking_one(bool of_prover) const {
    return of_prover ? prover.thrice - opponent.once : opponent.thrice - prover.once;
  }
  /// The empty cells that would give a player a line.
  [[nodiscard]] Set threats(bool of_prover) const {
    Set cells;
    for (const int line : lines_lacking_one(of_prover)) cells |= grid->cells_of[line];
    return cells - (of_prover ? prover : opponent).once;
  }
  [[nodiscard]] Set winning_moves(bool of_prover) const { return threats(of_prover) & playable; }

  /// The lines that hold at least three stones, whoever's they are.
  [[nodiscard]] Set nearly_full_lines() const {
    return prover.thrice | (prover.twice & opponent.once) | (prover.once & opponent.twice) |
           opponent.thrice;
  }
};

/// Calls `use` with the smallest kind of set that holds the cells and lines of a board.
template <class Use>
auto with_set_for(int width, int height, const Use& use) {
  const auto members = static_cast<int>(lines_of_four(width, height).size()) + width * height;
  if (members <= BitSet<2>::kCapacity) return use(BitSet<2>{});
  if (members <= BitSet<3>::kCapacity) return use(BitSet<3>{});
  return use(BitSet<7>{});
}

}  // namespace fourfold::core::proof
