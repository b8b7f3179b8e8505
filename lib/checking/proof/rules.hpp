#pragma once

// The rules of Connect-4 as the checker sees them. They use tables where the search shifts
// bitboards, so that a fault in one cannot be in the other.

#include <algorithm>
#include <array>
#include <vector>

#include "checking/proof/bit_set.hpp"
#include "checking/proof/claim.hpp"

namespace fourfold::core::proof {

/// The cells of each line. A cell's number is `column * height + row`.
inline std::vector<std::vector<int>> lines_of(Variant variant) {
  const auto [width, height, length] = variant;
  std::vector<std::vector<int>> lines;
  for (const auto& [right, up] : {std::array{0, 1}, {1, -1}, {1, 0}, {1, 1}}) {
    for (int cell = 0; cell < width * height; ++cell) {
      const int last_row = cell % height + (length - 1) * up;
      if (cell / height + (length - 1) * right >= width || last_row < 0 || last_row >= height)
        continue;
      std::vector<int>& line = lines.emplace_back(length);
      for (int place = 0; place < length; ++place)
        line[place] = cell + place * (right * height + up);
    }
  }
  return lines;
}

/// Numbers a board's cells, and after them its lines, so that one `Set` can hold both. A stone
/// *touches* its cell and the lines through it.
template <class Set>
struct Grid : Variant {
  Set cells;
  Set lines;
  std::vector<Set> columns;
  std::array<Set, Set::kCapacity> cells_of;    ///< By line.
  std::array<Set, Set::kCapacity> touched_by;  ///< By cell.
  std::array<Set, Set::kCapacity> above;       ///< By cell: all that the cells above it touch.
  std::array<int, Set::kCapacity> mirror_of{};

  explicit Grid(Variant variant) : Variant(variant), columns(width) {
    for (int cell = 0; cell < width * height; ++cell) {
      cells.add(cell);
      columns[cell / height].add(cell);
      touched_by[cell].add(cell);
      mirror_of[cell] = (width - 1 - cell / height) * height + cell % height;
    }
    int next_line = width * height;
    for (const auto& line : lines_of(variant)) {
      for (const int cell : line) {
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

/// What one player's stones touch.
template <class Set>
struct Stones {
  Set once;
  std::array<Set, 4> more_often;  ///< At least twice, three, four and five times.

  [[nodiscard]] const Set& at_least(int times) const {
    return times == 1 ? once : more_often[times - 2];
  }
  void add(const Set& touched) {
#pragma GCC unroll 4
    for (int times = 5; times > 1; --times) more_often[times - 2] |= at_least(times - 1) & touched;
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

  [[nodiscard]] Set filled() const { return (prover.once | opponent.once) & grid->cells; }

  /// The lines in which the other player has no stone, and a player lacks at most so many.
  [[nodiscard]] Set lines_lacking(int stones, bool of_prover) const {
    return (of_prover ? prover : opponent).at_least(grid->line_length - stones) -
           (of_prover ? opponent : prover).once;
  }
  /// The empty cells that would give a player a line.
  [[nodiscard]] Set threats(bool of_prover) const {
    Set cells;
    for (const int line : lines_lacking(1, of_prover)) cells |= grid->cells_of[line];
    return cells - (of_prover ? prover : opponent).once;
  }
  [[nodiscard]] Set winning_moves(bool of_prover) const { return threats(of_prover) & playable; }

  /// Among the lines through playable cells, those that have no other empty cell.
  [[nodiscard]] Set nearly_full_lines() const {
    Set once;
    Set twice;
    for (const int cell : playable) {
      twice |= (once | grid->above[cell]) & grid->touched_by[cell];
      twice |= once & grid->above[cell];
      once |= grid->touched_by[cell] | grid->above[cell];
    }
    return grid->lines - twice;
  }
};

/// Calls `use` with the grid of a game, in the smallest kind of set that holds its cells and lines.
template <class Use>
void with_grid(Variant variant, const Use& use) {
  const auto members = std::ssize(lines_of(variant)) + variant.width * variant.height;
  if (members <= BitSet<2>::kCapacity) return use(Grid<BitSet<2>>(variant));
  if (members <= BitSet<3>::kCapacity) return use(Grid<BitSet<3>>(variant));
  if (members <= BitSet<4>::kCapacity) return use(Grid<BitSet<4>>(variant));
  use(Grid<BitSet<8>>(variant));
}

}  // namespace fourfold::core::proof
