#pragma once

#include "search/kernel/evaluate.hpp"
#include "search/kernel/features.hpp"
#include "search/kernel/visit.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// Ranks moves by the Policy. It sees the board after each move, the move's cell, what the search
/// has learnt so far, and the node's test.
template <class Shape>
class MoveOrder {
  using Word = typename Shape::Word;
  static constexpr std::size_t kBoardWords = BoardFeatures<Shape>::kWords;
  static constexpr std::size_t kMoveWords = kBoardWords + 3;
  static_assert(8 * (kMoveWords + 1) == Policy::kFeatures);

 public:
  MoveOrder(const Shape& shape, const Policy& policy) : shape_(shape), policy_(policy) {
    for (int column = 0; column < shape.width(); ++column) {
      for (int row = 0; row < shape.height(); ++row) describe_cell(column, row);
    }
    for (int horizon = 0; horizon < Shape::kBits; ++horizon)
      costs_[horizon] = kCostUnit << std::min(horizon / 3, 16);
  }

  [[nodiscard]] FOURFOLD_INLINE History<Shape>& history() { return history_; }

  FOURFOLD_INLINE void rank(Visit<Shape>& visit) {
    history_.find_records(shape_, visit.node, visit.target, visit.contexts);
    if (!is_by_policy(visit)) return rank_quickly(visit);
    rank_by_policy(visit);
    if (usual_cost(visit) >= (visit.should_succeed ? kLargeProof : kVeryLargeProof))
      consult_network(visit);
  }

  [[nodiscard]] FOURFOLD_INLINE static int best_of(const Visit<Shape>& visit, Columns columns) {
    std::int64_t best = INT64_MIN;
    for (const int column : columns)
      best = std::max(best, std::int64_t{visit.ranks[column]} * 32 + column);
    return static_cast<int>(best & 31);
  }

  /// Takes note of what a node cost, whose moves were ranked.
  FOURFOLD_INLINE void learn_cost(const Visit<Shape>& visit, std::uint64_t nodes) {
    int& cost = costs_[visit.horizon];
    cost += (static_cast<int>(std::min<std::uint64_t>(nodes, kMostCost)) * kCostUnit - cost) /
            kCostUnit;
  }

  /// Near the horizon the policy costs more than it saves, the more so if all moves are needed.
  [[nodiscard]] FOURFOLD_INLINE static bool is_by_policy(const Visit<Shape>& visit) {
    return visit.horizon >= (visit.should_succeed ? 10 : 18);
  }

  // For the trainer.

  [[nodiscard]] FOURFOLD_INLINE std::size_t role_of(const Visit<Shape>& visit) const {
    return 2 * static_cast<int>(visit.target > 0) + (shape_.cell_count() - visit.node.stones) % 2;
  }

  /// Of a move of the node that was ranked last.
  [[nodiscard]] std::array<std::uint8_t, Policy::kFeatures> features(int column) const {
    std::array<std::uint64_t, kMoveWords + 1> words;
    for (std::size_t word = 0; word < kMoveWords; ++word) words[word] = words_[word][column];
    words.back() = test_word_;
    return std::bit_cast<std::array<std::uint8_t, Policy::kFeatures>>(words);
  }

 private:
  static constexpr int kCostUnit = 64;
  static constexpr int kMostCost = 1 << 16;
  // The Network costs as much as several nodes for each move, so it pays only above large proofs.
  static constexpr int kLargeProof = 300;
  static constexpr int kVeryLargeProof = 900;
  static constexpr int kMargin = Policy::kRankUnit * 7 / 2;
  static constexpr int kSure = 1 << Network::kValueBits;
  static constexpr int kNetworkWeight = 12 * Policy::kRankUnit / kSure;

  [[nodiscard]] FOURFOLD_INLINE int usual_cost(const Visit<Shape>& visit) const {
    return costs_[visit.horizon] / kCostUnit;
  }

  /// Moves that have worked, moves that force, and central moves.
  FOURFOLD_INLINE void rank_quickly(Visit<Shape>& visit) const {
    for (const int column : visit.open) {
      const int cell = first_cell(visit.node.moves & shape_.columns()[column]);
      const int initiative =
          static_cast<int>(visit.children.stones[column] > visit.node.stones + 1) +
          static_cast<int>(!visit.passes_turn(column));
      visit.ranks[column] = History<Shape>::sum_of_records(visit.contexts, cell) +
                            100 * initiative - 16 * std::abs(2 * column + 1 - shape_.width());
    }
  }

  FOURFOLD_INLINE void rank_by_policy(Visit<Shape>& visit) {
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
    for (const int column : visit.open) describe_move(visit, column);
    const Policy::Role& role = policy_.roles[role_of(visit)];
    Units of_test(role.biases);
    of_test.add(role.layer, 8 * kMoveWords, test_word_);
    for (const int column : visit.open) {
      Units units = of_test;
#pragma GCC unroll 16
      for (std::size_t word = 0; word < kMoveWords; ++word)
        units.add(role.layer, 8 * word, words_[word][column]);
      visit.ranks[column] = units.output(role.outputs);
    }
  }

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

  FOURFOLD_INLINE void describe_move(const Visit<Shape>& visit, int column) {
    const int cell = first_cell(visit.node.moves & shape_.columns()[column]);
    const int last_cell = visit.contexts.last_cell;
    PackedBytes<std::uint64_t, 1> bytes;
    bytes.add(static_cast<int>(cell == last_cell + 1), 5);
    bytes.add(static_cast<int>(cell == visit.contexts.own_last_cell + 1), 5);
    bytes.add(std::min(std::abs(column - columns_[last_cell]), 4), 3);
    bytes.add(static_cast<int>(cell == last_cell + shape_.across() ||
                               cell == last_cell - shape_.across()),
              5);
    bytes.add(static_cast<int>(column + columns_[last_cell] == shape_.width() - 1), 5);
    bytes.add(static_cast<int>(is_empty(visit.children.mover_threats[column] |
                                        visit.children.waiter_threats[column])),
              5);
    bytes.add(std::min(std::abs(column - columns_[visit.contexts.own_last_cell]), 4), 3);
    bytes.add(static_cast<int>(last_cell == History<Shape>::kNoCell), 5);
    words_[kBoardWords][column] = bytes[0];
    words_[kBoardWords + 1][column] = history_.features(visit.node, visit.contexts, cell);
    words_[kBoardWords + 2][column] = cell_words_[cell];
  }

  /// Adds the network's opinion of the moves that the policy has not ruled out.
  [[gnu::noinline]] void consult_network(Visit<Shape>& visit) const {
    const int least = usual_cost(visit) >= kVeryLargeProof
                          ? INT32_MIN
                          : visit.ranks[best_of(visit, visit.open)] - kMargin;
    Columns rivals;
    for (const int column : visit.open) rivals.add_if(column, visit.ranks[column] >= least);
    if (!rivals.several()) return;
    for (const int column : rivals) {
      const Node<Word> child = visit.children[column];
      const int value = std::clamp(
          evaluate(trained_network(), shape_, {shape_, child, visit.target_after(column)}), -kSure,
          kSure);
      visit.ranks[column] +=
          (kSure + (visit.passes_turn(column) ? -value : value)) * kNetworkWeight;
    }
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
    columns_[History<Shape>::kNoCell] = -4;
  }

  const Shape& shape_;
  const Policy& policy_;
  std::array<std::uint64_t, Shape::kBits> cell_words_{};
  std::array<std::int8_t, Shape::kBits> columns_{};  // Of each cell.
  alignas(64) std::array<std::array<std::uint64_t, Shape::kColumns>, kMoveWords> words_{};
  std::uint64_t test_word_ = 0;
  std::array<int, Shape::kBits> costs_{};  // By horizon: the mean nodes of late, times kCostUnit.
  History<Shape> history_;
};

}  // namespace fourfold::core::FOURFOLD_ISA
