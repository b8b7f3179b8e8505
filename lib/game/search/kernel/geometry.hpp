#pragma once

#include "game/search/kernel/line_shape.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// A board's masks and the shapes that follow from them. `Cells` is a Word or Lanes of them.
template <class FixedParts>
class Geometry : public LineShape<FixedParts::kLineLength> {
 public:
  using Fixed = FixedParts;
  static constexpr int kBits = Fixed::kBits;
  using Word = std::conditional_t<kBits == 64, std::uint64_t, Wide<std::uint64_t>>;
  /// Room for every column of the widest such board, in whole vectors.
  static constexpr int kColumns =
      ((Fixed::kWidth != 0 ? Fixed::kWidth : kBits / (Board::kMinSide + 1)) + kLanes - 1) / kLanes *
      kLanes;

  explicit Geometry(Board board)
      : LineShape<Fixed::kLineLength>(board.line_length()),
        board_(board),
        bottom_(to_word<Word>(board.bottom_row())),
        cells_(to_word<Word>(board.all_cells())),
        guards_(bottom_ << height()),
        steps_(steps_for(height())) {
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
    return Fixed::kWidth != 0 ? Fixed::kWidth : board_.width();
  }
  [[nodiscard]] FOURFOLD_INLINE int height() const {
    return Fixed::kHeight != 0 ? Fixed::kHeight : board_.height();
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
    return (this->on_pile(stones, 1) | this->completing_cells(stones, across()) |
            this->completing_cells(stones, rising()) | this->completing_cells(stones, falling())) &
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
    return this->line_starts(Lines<Word>{} | cells, steps());
  }

  [[nodiscard]] FOURFOLD_INLINE Lines<Word> lines_touching(Word cells) const {
    return this->starts_touching(Lines<Word>{} | cells, steps()).once & all_lines_;
  }

  /// The lines that hold at least two of `cells`, among other bits.
  [[nodiscard]] FOURFOLD_INLINE Lines<Word> lines_touching_twice(Word cells) const {
    return this->starts_touching(Lines<Word>{} | cells, steps()).twice;
  }

  /// The same for three.
  [[nodiscard]] FOURFOLD_INLINE Lines<Word> lines_touching_thrice(Word cells) const {
    return this->starts_touching(Lines<Word>{} | cells, steps()).thrice;
  }

  /// The lines that one more stone, played now, would fill.
  [[nodiscard]] FOURFOLD_INLINE Lines<Word> lines_about_to_fill(Word occupied) const {
    const Lines<Word> filled = Lines<Word>{} | occupied;
    return this->starts_one_short(filled, filled | playable(occupied), steps());
  }

  [[nodiscard]] FOURFOLD_INLINE static Lines<Word> horizontal_lines(Word starts) {
    return only(kAcross, Lines<Word>{} | starts);
  }

  [[nodiscard]] FOURFOLD_INLINE Word cells_of(const Lines<Word>& lines) const {
    return merged(this->line_cells(lines, steps()));
  }

 private:
  /// Up, falling, across and rising.
  FOURFOLD_INLINE static Quad steps_for(std::uint64_t height) {
    return Quad{1, height, height + 1, height + 2};
  }
  /// Constant steps matter where a processor cannot shift each lane by its own count.
  [[nodiscard]] FOURFOLD_INLINE Quad steps() const {
    return Fixed::kHeight != 0 ? steps_for(Fixed::kHeight) : steps_;
  }

  Board board_;
  Word bottom_;
  Word cells_;
  Word guards_;
  Word follower_rows_{};
  Quad steps_;
  Lines<Word> all_lines_{};
  ByColumn<Word, kColumns> columns_{};
};

}  // namespace fourfold::core::FOURFOLD_ISA
