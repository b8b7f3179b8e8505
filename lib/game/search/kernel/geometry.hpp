#pragma once

#include "game/search/kernel/words.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// The first cells of the lines, `step` bits from cell to cell, that lie wholly in `cells`.
template <class Cells, class Step>
FOURFOLD_INLINE Cells line_starts(const Cells& cells, const Step& step) {
  const Cells pairs = cells & (cells >> step);
  return pairs & down_twice(pairs, step);
}

/// Those of the lines that hold any of `cells`, among other bits.
template <class Cells, class Step>
FOURFOLD_INLINE Cells starts_touching(const Cells& cells, const Step& step) {
  const Cells either = cells | (cells >> step);
  return either | down_twice(either, step);
}

template <class Cells, class Step>
FOURFOLD_INLINE Cells starts_touching_twice(const Cells& cells, const Step& step) {
  const Cells both = cells & (cells >> step);
  const Cells either = cells | (cells >> step);
  return both | down_twice(both, step) | (either & down_twice(either, step));
}

/// All cells of the lines with these first cells.
template <class Cells, class Step>
FOURFOLD_INLINE Cells line_cells(const Cells& starts, const Step& step) {
  const Cells first_two = starts | (starts << step);
  return first_two | up_twice(first_two, step);
}

/// The cells that would complete a line of `stones` in one direction.
template <class Cells>
FOURFOLD_INLINE Cells completing_cells(const Cells& stones, int step) {
  const Cells next = stones >> step;
  const Cells pairs = stones & next;
  const Cells pair_behind = up_twice(pairs, step);
  return ((pairs >> step) & (down_twice(pairs, step) | (stones << step))) |
         (pair_behind & (next | (pair_behind << step)));
}

/// A board's masks and the shapes that follow from them. `Cells` is a Word or Lanes of them.
/// With `FixedWidth` and `FixedHeight` of 0 the size is taken at run time.
template <class WordType, int FixedWidth, int FixedHeight>
class Geometry {
 public:
  using Word = WordType;
  static constexpr int kBits = 8 * sizeof(Word);
  static constexpr bool kIsStandard = FixedWidth == 7 && FixedHeight == 6;
  /// Room for every column of the widest such board, in whole vectors.
  static constexpr int kColumns =
      ((FixedWidth != 0 ? FixedWidth : kBits / (Board::kMinSide + 1)) + kLanes - 1) / kLanes *
      kLanes;

  explicit Geometry(Board board)
      : board_(board),
        bottom_(to_word<Word>(board.bottom_row())),
        cells_(to_word<Word>(board.all_cells())),
        guards_(bottom_ << height()),
        steps_(Quad{0, 0, 1, 2} + Quad{1, 1, 1, 1} * static_cast<unsigned>(height())) {
    steps_[0] = 1;
    all_lines_ = lines_within(cells_);
    for (int row = height() - 1; row >= 0; row -= 2) {
      follower_rows_ = follower_rows_ | to_word<Word>(board.bottom_row() << row);
    }
    for (int column = 0; column < width(); ++column) {
      columns_.set(column, to_word<Word>(board.column_cells(column)));
    }
  }

  [[nodiscard]] FOURFOLD_INLINE Board board() const { return board_; }
  [[nodiscard]] FOURFOLD_INLINE int width() const {
    return FixedWidth != 0 ? FixedWidth : board_.width();
  }
  [[nodiscard]] FOURFOLD_INLINE int height() const {
    return FixedHeight != 0 ? FixedHeight : board_.height();
  }
  [[nodiscard]] FOURFOLD_INLINE int cell_count() const { return width() * height(); }
  [[nodiscard]] FOURFOLD_INLINE int across() const { return height() + 1; }
  [[nodiscard]] FOURFOLD_INLINE int rising() const { return height() + 2; }
  [[nodiscard]] FOURFOLD_INLINE int falling() const { return height(); }

  [[nodiscard]] FOURFOLD_INLINE Word cells() const { return cells_; }
  /// For a count from 1 to the height.
  [[nodiscard]] FOURFOLD_INLINE Word top_rows(int count) const {
    return guards_ - (guards_ >> count);
  }
  /// The top row and every second one below it.
  [[nodiscard]] FOURFOLD_INLINE Word follower_rows() const { return follower_rows_; }
  [[nodiscard]] FOURFOLD_INLINE const ByColumn<Word, kColumns>& columns() const { return columns_; }

  [[nodiscard]] FOURFOLD_INLINE Word key(Word mover, Word occupied) const {
    return mover | (occupied + bottom_);
  }

  template <class Cells>
  [[nodiscard]] FOURFOLD_INLINE Cells playable(const Cells& occupied) const {
    return (occupied + bottom_) & cells_;
  }

  /// The empty cells that would give `stones` a line.
  template <class Cells>
  [[nodiscard]] FOURFOLD_INLINE Cells threats(const Cells& stones, const Cells& occupied) const {
    return (((stones << 1) & (stones << 2) & (stones << 3)) | completing_cells(stones, across()) |
            completing_cells(stones, rising()) | completing_cells(stones, falling())) &
           (~occupied & cells_);
  }

  /// The moves after which the waiter cannot win at once: a playable threat must be blocked, two
  /// cannot be, and no stone may go right under a threat. Every other move loses on the next ply,
  /// the worst score that there is, so leaving it out changes no score.
  template <class Cells>
  [[nodiscard]] FOURFOLD_INLINE Cells safe_moves(const Cells& occupied,
                                                 const Cells& waiter_threats) const {
    const Cells moves = playable(occupied);
    const Cells urgent = moves & waiter_threats;
    const Cells block = select(is_empty(without_lowest(urgent)), urgent, Cells{});
    return select(is_empty(urgent), moves, block) & ~(waiter_threats >> 1);
  }

  /// In each column, the cells above the lowest of `marks`.
  template <class Cells>
  [[nodiscard]] FOURFOLD_INLINE Cells above(const Cells& marks) const {
    const Cells stops = marks | guards_;
    return ~(stops ^ (stops - bottom_)) & cells_;
  }

  /// In each column, the lowest of `marks` and the cells above it.
  template <class Cells>
  [[nodiscard]] FOURFOLD_INLINE Cells from(const Cells& marks) const {
    return marks | above(marks);
  }

  /// The whole columns that hold any of `marks`.
  template <class Cells>
  [[nodiscard]] FOURFOLD_INLINE Cells columns_holding(const Cells& marks) const {
    const Cells carried = (marks + cells_) & guards_;
    return carried - (carried >> height());
  }

  // A set of lines marks each line's first cell, in the board of its direction.

  [[nodiscard]] FOURFOLD_INLINE Lines<Word> all_lines() const { return all_lines_; }

  [[nodiscard]] FOURFOLD_INLINE Lines<Word> lines_within(Word cells) const {
    return line_starts(Lines<Word>{} | cells, steps_);
  }

  [[nodiscard]] FOURFOLD_INLINE Lines<Word> lines_touching(Word cells) const {
    return starts_touching(Lines<Word>{} | cells, steps_) & all_lines_;
  }

  /// The lines that hold at least two of `cells`, among other bits.
  [[nodiscard]] FOURFOLD_INLINE Lines<Word> lines_touching_twice(Word cells) const {
    return starts_touching_twice(Lines<Word>{} | cells, steps_);
  }

  /// The same for three.
  [[nodiscard]] FOURFOLD_INLINE Lines<Word> lines_touching_thrice(Word cells) const {
    const Lines<Word> first = Lines<Word>{} | cells;
    const Lines<Word> both = first & (first >> steps_);
    const Lines<Word> either = first | (first >> steps_);
    return (both & down_twice(either, steps_)) | (either & down_twice(both, steps_));
  }

  /// The lines that one more stone, played now, would fill.
  [[nodiscard]] FOURFOLD_INLINE Lines<Word> lines_about_to_fill(Word occupied) const {
    const Lines<Word> filled = Lines<Word>{} | occupied;
    const Lines<Word> reachable = filled | playable(occupied);
    const Lines<Word> both_filled = filled & (filled >> steps_);
    const Lines<Word> one_filled =
        (reachable & (reachable >> steps_)) & (filled | (filled >> steps_));
    return (both_filled & down_twice(one_filled, steps_)) |
           (one_filled & down_twice(both_filled, steps_));
  }

  [[nodiscard]] FOURFOLD_INLINE static Lines<Word> horizontal_lines(Word starts) {
    return only(kAcross, Lines<Word>{} | starts);
  }

  [[nodiscard]] FOURFOLD_INLINE Word cells_of(const Lines<Word>& lines) const {
    return merged(line_cells(lines, steps_));
  }

 private:
  Board board_;
  Word bottom_;
  Word cells_;
  Word guards_;
  Word follower_rows_{};
  Quad steps_;  // Up, falling, across and rising.
  Lines<Word> all_lines_{};
  ByColumn<Word, kColumns> columns_{};
};

// A board must have the first of these that fits it. The LemmaStore relies on that.
using StandardShape = Geometry<std::uint64_t, 7, 6>;
using NarrowShape = Geometry<std::uint64_t, 0, 0>;
using WideShape = Geometry<Wide<std::uint64_t>, 0, 0>;

}  // namespace fourfold::core::FOURFOLD_ISA
