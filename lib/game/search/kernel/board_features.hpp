#pragma once

#include "game/search/kernel/children.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// Numbers from 0 to 127, eight to a word, in one word or in a vector of them.
template <class Words, std::size_t Count>
class PackedBytes {
 public:
  /// Small counts are scaled up, as the policy's weights have only a byte each. One that is too
  /// large spoils its neighbour, which only costs time; where that is not rare, use `add_capped`.
  template <class Number>
  FOURFOLD_INLINE void add(Number number, int scale_bits) {
    words_[size_ / 8] |= Words(number) << (size_ % 8 * 8 + scale_bits);
    ++size_;
  }

  template <class Number>
  FOURFOLD_INLINE void add_capped(Number number, int scale_bits) {
    const Number most = Number{} + (127 >> scale_bits);
    add(number < most ? number : most, scale_bits);
  }

  FOURFOLD_INLINE Words operator[](std::size_t word) const {
    return words_[word] & 0x7f7f7f7f7f7f7f7f;
  }

 private:
  std::array<Words, Count> words_{};
  std::size_t size_ = 0;
};

/// What the policy sees of the board after each move and the forced replies. "Own" is the side that
/// makes the move. Nothing here names a place, so it suits any board.
template <class Shape>
class BoardFeatures {
  using Word = typename Shape::Word;
  using Cells = Lanes<Word>;

 public:
  static constexpr std::size_t kWords = 6;

  FOURFOLD_INLINE BoardFeatures(const Shape& shape, const Node<Word>& node,
                                const Children<Shape>& children, int first)
      : shape_(shape),
        empty_(~children.occupied.load(first) & shape.cells()),
        playable_(shape.playable(children.occupied.load(first))) {
    const Ints plies = children.stones.load(first) - node.stones;
    const Ints passed = (plies & 1) != 0;
    const Cells mover = children.mover.load(first);
    const Cells waiter = mover ^ children.occupied.load(first) ^ node.neutral;
    const Cells mover_threats = children.mover_threats.load(first);
    const Cells waiter_threats = children.waiter_threats.load(first);
    const Cells lowest = ~shape.above(mover_threats | waiter_threats);
    const bool moves_last = (shape.cell_count() - node.stones) % 2 != 0;
    const Word own_rows = select(moves_last, shape.follower_rows(), ~shape.follower_rows());

    const Cells own_threats = select(passed, waiter_threats, mover_threats);
    const Cells other_threats = select(passed, mover_threats, waiter_threats);
    add_threats(own_threats & ~(other_threats << 1), lowest, own_rows);
    add_threats(other_threats & ~(own_threats << 1), lowest, ~own_rows);
    add_lines(select(passed, waiter, mover), own_rows);
    add_lines(select(passed, mover, waiter), ~own_rows);

    bytes.add_capped(plies - 1, 3);
    bytes.add(passed & 1, 5);
    bytes.add(popcount(children.moves.load(first)), 3);
    bytes.add(popcount(playable_), 3);
    bytes.add(popcount(playable_ & shape.follower_rows()), 3);
    bytes.add_capped(popcount(children.lines_beating_follow_up.load(first)), 3);

    const Cells move = shape.columns().load(first) & node.moves;
    const Cells above = move << 1 & shape.cells();
    add_lines_through(move, above, node.mover, node.occupied);
    add_lines_through(move, above, node.waiter(), node.occupied);
    bytes.add(popcount(above & node.mover_threats), 5);
    bytes.add(popcount(above << 1 & node.mover_threats), 5);
    bytes.add(popcount(above << 1 & node.waiter_threats), 5);
    bytes.add(popcount(move & shape.columns_holding(node.mover_threats | node.waiter_threats)), 5);
  }

  PackedBytes<U64s, kWords> bytes;

 private:
  [[nodiscard]] FOURFOLD_INLINE std::array<int, 3> steps() const {
    return {shape_.falling(), shape_.across(), shape_.rising()};
  }

  /// `rows` are those that the side gets when the board fills up.
  FOURFOLD_INLINE void add_threats(const Cells& threats, const Cells& lowest, Word rows) {
    bytes.add(popcount(threats), 4);
    bytes.add(popcount(threats & lowest & rows), 5);
    bytes.add(popcount(threats & lowest & ~rows), 5);
    bytes.add(popcount(threats & threats >> 1), 5);
    bytes.add_capped(popcount(shape_.above(threats)), 3);
  }

  /// The lines that a side can still complete, and among them the *pairs*, which lack at most two
  /// stones.
  FOURFOLD_INLINE void add_lines(const Cells& stones, Word rows) {
    std::array<Ints, 7> counts{};
    Cells pair_cells{};
#pragma GCC unroll 3
    for (const int step : steps()) {
      const Cells lines = shape_.line_starts(stones | empty_, step);
      const Cells pairs = lines & ~shape_.starts_touching(empty_, step).thrice;
      const Cells timely = shape_.line_starts(stones | (empty_ & rows) | playable_, step);
      counts[0] += popcount(lines);
      counts[1] += popcount(pairs);
      counts[2] += popcount(timely);
      counts[3] += popcount(pairs & timely);
      counts[4] +=
          popcount(pairs & shape_.line_starts(stones | (empty_ & ~rows) | playable_, step));
      counts[5] += popcount(
          pairs & shape_.line_starts(stones | playable_ | (playable_ << 1 & empty_), step));
      pair_cells = pair_cells | shape_.line_cells(pairs, step);
    }
    counts[6] = popcount(pair_cells & playable_);
    bytes.add_capped(counts[0], 1);
    bytes.add_capped(counts[1], 3);
    bytes.add_capped(counts[2], 3);
#pragma GCC unroll 4
    for (std::size_t kind = 3; kind < counts.size(); ++kind) bytes.add(counts[kind], 3);
    bytes.add(popcount(playable_ & shape_.on_pile(stones, 2) & empty_ >> 1), 5);
    bytes.add_capped(popcount(pair_cells & pair_cells >> 1 & empty_), 3);
  }

  /// A side's lines before the move: those through its cell, and through the one that it uncovers.
  FOURFOLD_INLINE void add_lines_through(const Cells& move, const Cells& above, Word stones,
                                         Word occupied) {
    const Lines<Word> lines = shape_.lines_within(stones | (shape_.cells() & ~occupied));
    const Lines<Word> begun = lines & shape_.lines_touching(stones);
    const Lines<Word> pairs = lines & ~shape_.lines_touching_thrice(~occupied);
    std::array<Ints, 5> counts{};
#pragma GCC unroll 3
    for (const int direction : {kFalling, kAcross, kRising}) {
      const int step = steps()[direction - kFalling];
      const Cells through_move = shape_.starts_touching(move, step).once;
      const Cells through_above = shape_.starts_touching(above, step).once;
      counts[0] += popcount(through_move & lane(lines, direction));
      counts[1] += popcount(through_move & lane(begun, direction));
      counts[2] += popcount(through_move & lane(pairs, direction));
      counts[3] += popcount(through_above & lane(begun, direction));
      counts[4] += popcount(through_above & lane(pairs, direction));
    }
#pragma GCC unroll 5
    for (const Ints& count : counts) bytes.add(count, 3);
  }

  const Shape& shape_;
  Cells empty_;
  Cells playable_;
};

}  // namespace fourfold::core::FOURFOLD_ISA
