#pragma once

#include "search/kernel/patterns.hpp"
#include "search/kernel/visit.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// Ranks moves by the features of search/weights.hpp, and far from the horizon by the network too.
template <class Shape>
class MoveOrder {
  using Word = typename Shape::Word;
  using Cells = Lanes<Word>;
  using Row = Weights::value_type;

 public:
  MoveOrder(const Shape& shape, const Weights& weights)
      : shape_(shape), weights_(weights), history_(shape) {
    for (int column = 0; column < shape.width(); ++column) {
      for (int row = 0; row < shape.height(); ++row) rank_cell(column, row);
    }
  }

  [[nodiscard]] FOURFOLD_INLINE History<Shape>& history() { return history_; }

  FOURFOLD_INLINE void rank(Visit<Shape>& visit) {
    const Node<Word>& node = visit.node;
    const std::size_t situation = situation_of(visit);
    if (visit.horizon >= kFarHorizon) history_.find_records(node, visit.target, visit.contexts);
    for (int first = 0; first < shape_.width(); first += kLanes) {
      if (Shape::kColumns > kLanes && !visit.open.any_in_lanes(first)) continue;
      visit.ranks.store(first, rank_children(node, visit.children, first, situation));
    }
    for (const int column : visit.open) {
      const int cell = first_cell(node.moves & shape_.columns()[column]);
      visit.ranks.set(column, visit.ranks[column] + cell_ranks_[situation][cell] +
                                  history_.rank(node, visit.contexts, cell, weights_[situation]));
    }
    if (visit.horizon >= kNetworkHorizon) consult_network(visit);
  }

  [[nodiscard]] FOURFOLD_INLINE static int best_of(const Visit<Shape>& visit, Columns columns) {
    std::int64_t best = INT64_MIN;
    for (const int column : columns) best = std::max(best, visit.ranks[column] * 32 + column);
    return static_cast<int>(best & 31);
  }

 private:
  // From these distances on, there are weights of their own.
  static constexpr int kFarHorizon = 11;
  static constexpr int kVeryFarHorizon = 20;
  /// The network costs as much as several nodes, so it pays only above large proofs.
  static constexpr int kNetworkHorizon = 24;
  static constexpr std::int64_t kNetworkWeight = 3000;

  [[nodiscard]] FOURFOLD_INLINE std::size_t situation_of(const Visit<Shape>& visit) const {
    return ((shape_.cell_count() - visit.node.stones) % 2 != 0 ? kMovesLast : Situation{}) |
           (visit.target > 0 ? kAttacks : Situation{}) |
           (visit.horizon >= kVeryFarHorizon ? kVeryFarFromHorizon
            : visit.horizon >= kFarHorizon   ? kFarFromHorizon
                                             : Situation{});
  }

  [[gnu::noinline]] void consult_network(Visit<Shape>& visit) const {
    for (const int column : visit.open) {
      const Node<Word> child = visit.children[column];
      const int value =
          evaluate(trained_network(), Patterns<Shape>(shape_, child, visit.target_after(column)));
      visit.ranks.set(column, visit.ranks[column] + (visit.passes_turn(column) ? -value : value) *
                                                        kNetworkWeight /
                                                        (kPatternScale * kOutputScale));
    }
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

  const Shape& shape_;
  Weights weights_;
  std::array<std::array<int, Shape::kBits>, kSituationCount> cell_ranks_{};
  History<Shape> history_;
};

}  // namespace fourfold::core::FOURFOLD_ISA
