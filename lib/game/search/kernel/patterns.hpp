#pragma once

#include "game/search/kernel/children.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// What the network sees of a test: numbered patterns of lines, of cells and of the whole. No
/// pattern names a place, so they suit any board, but only lines of four.
template <class Shape>
class Patterns {
  using Word = typename Shape::Word;

 public:
  static constexpr int kCounts = 5;

  struct Line {
    std::uint16_t pattern;
    std::uint8_t first_cell;
    std::uint8_t step;
  };

  Patterns(const Shape& shape, const Node<Word>& node, int target)
      : shape_(shape),
        node_(node),
        empty_(~node.occupied & shape.cells()),
        playable_(shape.playable(node.occupied)),
        moves_last_((shape.cell_count() - node.stones) & 1),
        role_(2 * static_cast<int>(target > 0) + moves_last_),
        on_follower_row_(bytes_of(shape.follower_rows())) {
    add_lines();
    add_cells();
    add_counts(target);
  }

  /// Whether the mover needs a win, and whether it would fill the last cell.
  [[nodiscard]] int role() const { return role_; }
  [[nodiscard]] Word empty() const { return empty_; }
  [[nodiscard]] Word playable() const { return playable_; }
  [[nodiscard]] std::span<const Line> lines() const { return {lines_.data(), line_count_}; }
  /// Of an empty cell.
  [[nodiscard]] int of_cell(int cell) const { return cells_[cell]; }
  [[nodiscard]] const std::array<int, kCounts>& counts() const { return counts_; }

 private:
  static constexpr int kLinePatterns = 2 * 3 * 2 * 256;  // For each side.
  static constexpr int kFirstCell = 2 * kLinePatterns;
  static constexpr int kFirstCount = kFirstCell + 2 * 2 * 2 * 17 * 16;
  static constexpr int kCountLimit = 32;
  static_assert(kFirstCount + kCounts * Network::kRoles * kCountLimit == Network::kPatterns);

  /// A number for each cell, and room to read past the last.
  using Bytes = std::array<std::uint8_t, 2 * Shape::kBits>;
  using Numbers = std::array<std::uint16_t, Shape::kBits>;

  /// The lowest bits, one to a byte.
  FOURFOLD_INLINE static U64s spread(Bits bits) {
    constexpr std::uint64_t kEachByte = 0x0101010101010101;
    U64s shifts{};
    for (int lane = 0; lane < kLanes; ++lane) shifts[lane] = 8 * static_cast<std::uint64_t>(lane);
    const U64s eights = (U64s{} + static_cast<std::uint64_t>(bits)) >> shifts & 0xff;
    return ((eights * kEachByte & 0x8040201008040201) + 0x7f * kEachByte) >> 7 & kEachByte;
  }

  /// Each cell gets its bit of `ones`, and twice its bit of `twos`.
  FOURFOLD_INLINE static Bytes bytes_of(Word ones, Word twos = {}) {
    Bytes bytes{};
    for (int first = 0; first < Shape::kBits; first += 8 * kLanes) {
      const U64s digits = spread(to_integer(ones) >> first) | spread(to_integer(twos) >> first)
                                                                  << 1;
      std::memcpy(&bytes[first], &digits, sizeof digits);
    }
    return bytes;
  }

  FOURFOLD_INLINE void add(Word stones, int step, const Numbers& numbers, int first) {
    const Word cells = shape_.line_starts(stones | empty_, step);
    Line* next = lines_.data() + line_count_;
    for (int half = 0; half < Shape::kBits; half += 64) {
      for (auto left = static_cast<std::uint64_t>(to_integer(cells) >> half); left != 0;
           left = without_lowest(left)) {
        const int cell = half + first_cell(left);
        *next++ = {static_cast<std::uint16_t>(first + numbers[cell]),
                   static_cast<std::uint8_t>(cell), static_cast<std::uint8_t>(step)};
      }
    }
    line_count_ = next - lines_.data();
  }

  /// Each line that a side can still complete: which cells it has, and how far the others are from
  /// being playable. A falling line is read from its low end, as the mirror image of a rising one.
  FOURFOLD_INLINE void add_lines() {
    const Word higher = empty_ & ~playable_;
    const Bytes depths = bytes_of(playable_ | (higher & ~(playable_ << 1)), higher);
    add_lines(depths, 0, 0, 1);
    add_lines(depths, 1, 0, shape_.across());
    add_lines(depths, 2, 0, shape_.rising());
    add_lines(depths, 2, 3 * shape_.falling(), -shape_.falling());
  }

  FOURFOLD_INLINE void add_lines(const Bytes& depths, int kind, int low_end, int step) {
    Numbers numbers;
    for (int start = 0; start < Shape::kBits; ++start) {
      const int cell = start + low_end;
      numbers[start] = on_follower_row_[cell] << 8 | depths[cell] << 6 | depths[cell + step] << 4 |
                       depths[cell + 2 * step] << 2 | depths[cell + 3 * step];
    }
    const int first = (moves_last_ * 3 + kind) * 2 * 256;
    add(node_.mover, std::abs(step), numbers, first);
    add(node_.waiter(), std::abs(step), numbers, first + kLinePatterns);
  }

  /// How near a side is to winning in each cell: on no line, on one, on one with two stones, or
  /// with three.
  [[nodiscard]] FOURFOLD_INLINE Bytes prospects(Word stones, Word threats) const {
    const Lines<Word> lines = shape_.lines_within(stones | empty_);
    const Word paired = shape_.cells_of(lines & shape_.lines_touching_twice(stones));
    return bytes_of((shape_.cells_of(lines) & ~paired) | threats, paired);
  }

  /// Each empty cell with the one above it, since who gets the one decides who gets the other.
  FOURFOLD_INLINE void add_cells() {
    const Bytes movers = prospects(node_.mover, node_.mover_threats);
    const Bytes waiters = prospects(node_.waiter(), node_.waiter_threats);
    const Bytes ends = bytes_of(playable_, ~(empty_ >> 1));
    const int first = kFirstCell + moves_last_ * 4 * 17 * 16;
    for (int cell = 0; cell < Shape::kBits; ++cell) {
      // Nothing is on a line above the top.
      const int above = (ends[cell] & 2) * 8 + movers[cell + 1] * 4 + waiters[cell + 1];
      const int place = on_follower_row_[cell] * 2 + (ends[cell] & 1);
      cells_[cell] = first + (place * 17 + above) * 16 + movers[cell] * 4 + waiters[cell];
    }
  }

  FOURFOLD_INLINE void add_counts(int target) {
    const int spare_moves = std::max(target, 1 - target) - 1;
    const std::array<int, kCounts> counts{
        spare_moves, (shape_.cell_count() - node_.stones) / 2 - spare_moves,
        count_bits(to_integer(playable_ & shape_.follower_rows())),
        count_bits(to_integer(node_.moves)), shape_.width() % 2 * 2 + shape_.height() % 2};
    for (int kind = 0; kind < kCounts; ++kind) {
      counts_[kind] = kFirstCount + (kind * Network::kRoles + role_) * kCountLimit +
                      std::clamp(counts[kind], 0, kCountLimit - 1);
    }
  }

  const Shape& shape_;
  const Node<Word>& node_;
  Word empty_;
  Word playable_;
  int moves_last_;
  int role_;
  Bytes on_follower_row_;
  std::size_t line_count_ = 0;
  std::array<Line, 2 * 4 * Shape::kBits> lines_;
  Numbers cells_;
  std::array<int, kCounts> counts_;
};

}  // namespace fourfold::core::FOURFOLD_ISA
