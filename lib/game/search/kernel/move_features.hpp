#pragma once

#include "game/search/kernel/board_features.hpp"
#include "game/search/kernel/visit.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// The Policy's inputs for one node, eight to a word. For each move they are the board after it,
/// how it relates to the last moves, how it has done so far, and its cell. One word more is for the
/// test.
template <class Shape>
class MoveFeatures {
  static constexpr std::size_t kBoardWords = BoardFeatures<Shape>::kWords;

 public:
  static constexpr std::size_t kMoveWords = kBoardWords + 3;
  static_assert(8 * (kMoveWords + 1) == Policy::kFeatures);

  explicit MoveFeatures(const Shape& shape) : shape_(shape) {
    for (int column = 0; column < shape.width(); ++column) {
      for (int row = 0; row < shape.height(); ++row) describe_cell(column, row);
    }
    columns_[History<Shape>::kNoCell] = -kFarColumns;
  }

  FOURFOLD_INLINE void describe(const Visit<Shape>& visit, const History<Shape>& history) {
    for (int first = 0; first < shape_.width(); first += kLanes) {
      if (Shape::kColumns > kLanes && !visit.open.any_in_lanes(first)) continue;
      const BoardFeatures<Shape> board(shape_, visit.node, visit.children, first);
#pragma GCC unroll 8
      for (std::size_t word = 0; word < kBoardWords; ++word) {
        const U64s lanes = board.bytes[word];
        std::memcpy(&words_[word][first], &lanes, sizeof lanes);
      }
    }
    describe_test(visit);
    for (const int column : visit.open) describe_move(visit, history, column);
  }

  [[nodiscard]] FOURFOLD_INLINE const std::uint64_t& of_test() const { return test_word_; }
  [[nodiscard]] FOURFOLD_INLINE const std::uint64_t& of_move(int column, std::size_t word) const {
    return words_[word][column];
  }

  /// All that the policy sees of a move.
  [[nodiscard]] std::array<std::uint8_t, Policy::kFeatures> bytes(int column) const {
    std::array<std::uint64_t, kMoveWords + 1> words;
    for (std::size_t word = 0; word < kMoveWords; ++word) words[word] = words_[word][column];
    words.back() = test_word_;
    return std::bit_cast<std::array<std::uint8_t, Policy::kFeatures>>(words);
  }

 private:
  static constexpr int kFarColumns = 4;

  FOURFOLD_INLINE void describe_test(const Visit<Shape>& visit) {
    const int spare_moves = visit.deciding_score() - 1;
    PackedBytes<std::uint64_t, 1> bytes;
    bytes.add_capped(visit.horizon, 2);
    bytes.add_capped(spare_moves, 3);
    bytes.add(static_cast<int>(spare_moves == 0), 5);
    bytes.add(static_cast<int>(visit.should_succeed), 5);
    bytes.add(static_cast<int>(visit.node.is_frozen()), 5);
    bytes.add(shape_.width(), 2);
    bytes.add(shape_.height() % 2, 5);
    bytes.add(count_cells(visit.node.moves), 3);
    test_word_ = bytes[0];
  }

  FOURFOLD_INLINE void describe_move(const Visit<Shape>& visit, const History<Shape>& history,
                                     int column) {
    const int cell = first_cell(visit.node.moves & shape_.columns()[column]);
    const int last_cell = visit.contexts.last_cell;
    PackedBytes<std::uint64_t, 1> bytes;
    bytes.add(static_cast<int>(cell == last_cell + 1), 5);
    bytes.add(static_cast<int>(cell == visit.contexts.own_last_cell + 1), 5);
    bytes.add(std::min(std::abs(column - columns_[last_cell]), kFarColumns), 3);
    bytes.add(static_cast<int>(cell == last_cell + shape_.across() ||
                               cell == last_cell - shape_.across()),
              5);
    bytes.add(static_cast<int>(column + columns_[last_cell] == shape_.width() - 1), 5);
    bytes.add(static_cast<int>(is_empty(visit.children.mover_threats[column] |
                                        visit.children.waiter_threats[column])),
              5);
    bytes.add(std::min(std::abs(column - columns_[visit.contexts.own_last_cell]), kFarColumns), 3);
    bytes.add(static_cast<int>(last_cell == History<Shape>::kNoCell), 5);
    words_[kBoardWords][column] = bytes[0];
    words_[kBoardWords + 1][column] = history.features(visit.node, visit.contexts, cell);
    words_[kBoardWords + 2][column] = cell_words_[cell];
  }

  void describe_cell(int column, int row) {
    const int distance = std::abs(2 * column + 1 - shape_.width());  // In half columns.
    const int rows_above = shape_.height() - 1 - row;
    PackedBytes<std::uint64_t, 1> bytes;
    bytes.add_capped(distance, 3);
    bytes.add(static_cast<int>(distance == shape_.width() - 1), 5);
    bytes.add(column, 2);
    bytes.add(static_cast<int>(row == 0), 5);
    bytes.add_capped(rows_above, 3);
    bytes.add(static_cast<int>(rows_above == 0), 5);
    bytes.add(static_cast<int>(rows_above == 1), 5);
    bytes.add(rows_above % 2, 5);
    const int cell = column * shape_.across() + row;
    cell_words_[cell] = bytes[0];
    columns_[cell] = static_cast<std::int8_t>(column);
  }

  const Shape& shape_;
  std::array<std::uint64_t, Shape::kBits> cell_words_{};
  std::array<std::int8_t, Shape::kBits> columns_{};  // Of each cell.
  alignas(64) std::array<std::array<std::uint64_t, Shape::kColumns>, kMoveWords> words_{};
  std::uint64_t test_word_ = 0;
};

}  // namespace fourfold::core::FOURFOLD_ISA
