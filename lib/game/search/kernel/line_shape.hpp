#pragma once

#include "game/search/kernel/words.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// The lines of one direction, `step` bits from cell to cell, each named by its first cell. This is
/// all that the rules know of a line's length.
///
/// A line is built from its far end: one cell or two, and then two more at a time.
template <int FixedLength>
class LineShape {
 public:
  explicit LineShape(int length) : length_(length) {}

  [[nodiscard]] FOURFOLD_INLINE int line_length() const {
    return FixedLength != 0 ? FixedLength : length_;
  }

  /// The lines that lie wholly in `cells`.
  template <class Cells, class Step>
  [[nodiscard]] FOURFOLD_INLINE Cells line_starts(const Cells& cells, const Step& step) const {
    const Cells both = cells & (cells >> step);
    Cells starts = is_odd() ? cells : both;
    for (int left = further_pairs(); left > 0; --left) starts = both & down_twice(starts, step);
    return starts;
  }

  /// The lines that lie in `allowed`, and but for one cell in its subset `cells`.
  template <class Cells, class Step>
  [[nodiscard]] FOURFOLD_INLINE Cells starts_one_short(const Cells& cells, const Cells& allowed,
                                                       const Step& step) const {
    const Cells both = cells & (cells >> step);
    const Cells one = (allowed & (allowed >> step)) & (cells | (cells >> step));
    Cells whole = is_odd() ? cells : both;
    Cells starts = is_odd() ? allowed : one;
    for (int left = further_pairs(); left > 0; --left) {
      whole = down_twice(whole, step);
      starts = (both & down_twice(starts, step)) | (one & whole);
      whole = both & whole;
    }
    return starts;
  }

  /// The lines that hold at least so many of some cells, among other bits.
  template <class Cells>
  struct Touching {
    Cells once;
    Cells twice;
    Cells thrice;
  };

  template <class Cells, class Step>
  [[nodiscard]] FOURFOLD_INLINE Touching<Cells> starts_touching(const Cells& cells,
                                                                const Step& step) const {
    const Cells both = cells & (cells >> step);
    const Cells either = cells | (cells >> step);
    Cells once = is_odd() ? cells : either;
    Cells twice = is_odd() ? Cells{} : both;
    Cells thrice{};
    for (int left = further_pairs(); left > 0; --left) {
      once = down_twice(once, step);
      twice = down_twice(twice, step);
      thrice = down_twice(thrice, step) | (both & once) | (either & twice);
      twice = twice | both | (either & once);
      once = once | either;
    }
    return {once, twice, thrice};
  }

  /// All cells of some lines.
  template <class Cells, class Step>
  [[nodiscard]] FOURFOLD_INLINE Cells line_cells(const Cells& starts, const Step& step) const {
    const Cells first_two = starts | (starts << step);
    Cells cells = is_odd() ? starts : first_two;
    for (int left = further_pairs(); left > 0; --left) cells = first_two | up_twice(cells, step);
    return cells;
  }

  /// The cells that would complete a line of `stones`, among stones and bits off the board.
  template <class Cells>
  [[nodiscard]] FOURFOLD_INLINE Cells completing_cells(const Cells& stones, int step) const {
    if (FixedLength != 4) return line_cells(starts_one_short(stones, ~Cells{}, step), step);
    // The same in fewer steps.
    const Cells next = stones >> step;
    const Cells pairs = stones & next;
    const Cells pair_behind = up_twice(pairs, step);
    return ((pairs >> step) & (down_twice(pairs, step) | (stones << step))) |
           (pair_behind & (next | (pair_behind << step)));
  }

  /// The cells that lie on a pile of `stones` which is so many short of an upright line.
  template <class Cells>
  [[nodiscard]] FOURFOLD_INLINE Cells on_pile(const Cells& stones, int short_by) const {
    const int pile = line_length() - short_by;
    Cells cells = ~Cells{};
#pragma GCC unroll 5
    for (int depth = 1; depth < Board::kMaxLineLength; ++depth) {
      if (depth <= pile) cells = cells & stones << depth;
    }
    return cells;
  }

 private:
  [[nodiscard]] FOURFOLD_INLINE bool is_odd() const { return line_length() % 2 != 0; }
  [[nodiscard]] FOURFOLD_INLINE int further_pairs() const { return (line_length() - 1) / 2; }

  int length_;
};

}  // namespace fourfold::core::FOURFOLD_ISA
