#pragma once

#include "search/kernel/children.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// Ranks moves by the features of search/weights.hpp, and learns from the moves that succeed.
/// Besides finding a good move, the aim is to find the *same* move in similar positions, because
/// that makes their proofs meet.
template <class Shape>
class MoveOrder {
  using Word = typename Shape::Word;
  using Cells = Lanes<Word>;
  using Row = Weights::value_type;

 public:
  /// Stands for the last move where there was none, or where it was forced.
  static constexpr int kNoCell = Shape::kBits - 1;

  class Ranking {
   public:
    [[nodiscard]] FOURFOLD_INLINE int best_of(Columns columns) const {
      std::int64_t best = INT64_MIN;
      for (const int column : columns) best = std::max(best, rank_[column] * 32 + column);
      return static_cast<int>(best & 31);
    }

   private:
    friend MoveOrder;
    ByColumn<std::int64_t, Shape::kColumns> rank_;
  };

  MoveOrder(const Shape& shape, const Weights& weights) : shape_(shape), weights_(weights) {
    for (int column = 0; column < shape.width(); ++column) {
      for (int row = 0; row < shape.height(); ++row) rank_cell(column, row);
    }
    forget();
  }

  void forget() {
    history_ = {};
    for (auto& replies : counter_moves_) replies.fill(kNoCell);
    killer_moves_.fill(kNoCell);
  }

  FOURFOLD_INLINE void rank(const Node<Word>& node, const Children<Shape>& children, Columns open,
                            std::size_t situation, int last_cell, Ranking& ranking) const {
    const Row& weights = weights_[situation];
    for (int first = 0; first < shape_.width(); first += kLanes) {
      if (Shape::kColumns > kLanes && !open.any_in_lanes(first)) continue;
      ranking.rank_.store(first, rank_children(node, children, first, situation));
    }
    const int player = node.stones & 1;
    for (const int column : open) {
      const int cell = first_cell(node.moves & shape_.columns()[column]);
      const int by_search =
          weights[kOnTopOfLastMove] * static_cast<int>(cell == last_cell + 1) +
          weights[kCounterMove] * static_cast<int>(cell == counter_moves_[player][last_cell]) +
          weights[kKillerMove] * static_cast<int>(cell == killer_moves_[node.stones]) +
          (weights[kHistory] * history_[player][cell] >> kHistoryBits);
      ranking.rank_.set(column, ranking.rank_[column] + cell_ranks_[situation][cell] + by_search);
    }
  }

  /// The move in `column` has succeeded, after those in `failed` had not.
  FOURFOLD_INLINE void learn(const Node<Word>& node, int column, Columns failed, int last_cell) {
    const int player = node.stones & 1;
    const int cell = first_cell(node.moves & shape_.columns()[column]);
    if (last_cell != kNoCell) counter_moves_[player][last_cell] = static_cast<std::uint8_t>(cell);
    killer_moves_[node.stones] = static_cast<std::uint8_t>(cell);
    for (const int other : failed) {
      drift(history_[player][first_cell(node.moves & shape_.columns()[other])], -kHistoryLimit);
      drift(history_[player][cell], kHistoryLimit);
    }
  }

 private:
  static constexpr int kHistoryBits = 10;
  static constexpr int kHistoryLimit = 2 << kHistoryBits;

  FOURFOLD_INLINE static void drift(int& history, int towards) {
    history += (towards - history) / 32;
  }

  struct LineCounts {
    Ints lines;
    Ints pairs;
  };

  FOURFOLD_INLINE static void count_lines(const Cells& stones, const Cells& empty, int step,
                                          LineCounts& counts) {
    const Cells lines = line_starts(stones | empty, step);
    const Cells both = stones & (stones >> step);
    const Cells either = stones | (stones >> step);
    counts.lines += popcount(lines);
    counts.pairs +=
        popcount(lines & (both | down_twice(both, step) | (either & down_twice(either, step))));
  }

  [[nodiscard]] FOURFOLD_INLINE LineCounts count_lines(const Cells& stones,
                                                       const Cells& empty) const {
    LineCounts counts{};
    count_lines(stones, empty, shape_.across(), counts);
    count_lines(stones, empty, shape_.rising(), counts);
    count_lines(stones, empty, shape_.falling(), counts);
    return counts;
  }

  [[nodiscard]] FOURFOLD_INLINE Ints rank_children(const Node<Word>& node,
                                                   const Children<Shape>& children, int first,
                                                   std::size_t situation) const {
    const Row& weights = weights_[situation];
    const Ints plies = children.stones.load(first) - node.stones;
    const Ints passed = (plies & 1) != 0;
    const Cells occupied = children.occupied.load(first);
    const Cells empty = ~occupied & shape_.cells();
    const Cells own = children.mover.load(first) ^ select(passed, occupied, Cells{});
    const Cells mover_threats = children.mover_threats.load(first);
    const Cells waiter_threats = children.waiter_threats.load(first);
    const Cells own_threats = select(passed, waiter_threats, mover_threats);
    const Cells opponent_threats = select(passed, mover_threats, waiter_threats);
    const Cells useful = own_threats & ~(opponent_threats << 1);
    const Word own_rows =
        (situation & kMovesLast) != 0 ? shape_.follower_rows() : ~shape_.follower_rows();
    const LineCounts own_counts = count_lines(own, empty);
    const LineCounts opponent_counts = count_lines(own ^ occupied, empty);
    const Ints if_passed =
        weights[kPassesTurn] +
        times(popcount(children.moves.load(first)) - popcount(Cells{} | node.moves),
              weights[kReplies]) +
        times(popcount(children.lines_beating_follow_up.load(first)) - 3,
              weights[kLinesBeatingFollowUp]);
    return times(popcount(useful), weights[kOwnThreats]) +
           times(popcount(useful & own_rows), weights[kOwnTimelyThreats]) +
           times(popcount(shape_.above(own_threats)), weights[kCellsAboveOwn]) +
           times(popcount(opponent_threats), weights[kOpponentThreats]) +
           times(own_counts.lines, weights[kOwnLines]) +
           times(own_counts.pairs, weights[kOwnPairs]) +
           times(opponent_counts.lines, weights[kOpponentLines]) +
           times(opponent_counts.pairs, weights[kOpponentPairs]) +
           select(plies > 1, Ints{} + weights[kForcesReply], Ints{}) +
           select(passed, if_passed, Ints{});
  }

  void rank_cell(int column, int row) {
    const Word cell = to_word<Word>(shape_.board().cell(column, row));
    const int distance = std::abs(2 * column + 1 - shape_.width());  // In half columns.
    const int rows_above = shape_.height() - 1 - row;
    Row features{};
    for (int direction = 0; direction < 4; ++direction) {
      Quad chosen{};
      chosen[direction] = ~std::uint64_t{0};
      features[kLinesThroughCell] +=
          count_bits(to_integer(merged(keep(shape_.lines_touching(cell), chosen))));
    }
    features[kDistanceFromCentre] = distance;
    features[kCentreColumn] = static_cast<int>(distance <= 1);
    features[kEdgeColumn] = static_cast<int>(distance == shape_.width() - 1);
    features[kColumn] = column;
    features[kRow] = row;
    features[kBottomRow] = static_cast<int>(row == 0);
    features[kTopRow] = static_cast<int>(rows_above == 0);
    features[kSecondRowFromTop] = static_cast<int>(rows_above == 1);
    features[kFollowerRow] = static_cast<int>(rows_above % 2 == 0);
    for (std::size_t situation = 0; situation < kSituationCount; ++situation) {
      for (std::size_t feature = 0; feature < kFeatureCount; ++feature) {
        cell_ranks_[situation][first_cell(cell)] +=
            features[feature] * weights_[situation][feature];
      }
    }
  }

  template <class Value>
  using ByCell = std::array<Value, Shape::kBits>;

  const Shape& shape_;
  Weights weights_;
  std::array<ByCell<int>, kSituationCount> cell_ranks_{};
  std::array<ByCell<int>, 2> history_{};
  std::array<ByCell<std::uint8_t>, 2> counter_moves_{};
  std::array<std::uint8_t, Shape::kBits> killer_moves_{};  // By ply.
};

}  // namespace fourfold::core::FOURFOLD_ISA
