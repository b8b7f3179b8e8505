#pragma once

#include "game/search/kernel/evaluate.hpp"
#include "game/search/kernel/move_features.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// Ranks moves, and spends the more on that the larger the proof beneath them will be.
template <class Shape>
class MoveOrder {
  using Word = typename Shape::Word;

 public:
  MoveOrder(const Shape& shape, const Policy& policy)
      : shape_(shape), policy_(policy), features_(shape) {
    if constexpr (!kMultipliesBytes) {
      for (const Policy::Role& role : policy.roles) layers_by_input_.emplace_back(role.layer);
    }
    for (int horizon = 0; horizon < Shape::kBits; ++horizon)
      costs_[horizon] = kCostUnit << std::min(horizon / 3, 16);
  }

  [[nodiscard]] FOURFOLD_INLINE History<Shape>& history() { return history_; }
  /// Of the node that the policy ranked last.
  [[nodiscard]] const MoveFeatures<Shape>& features() const { return features_; }

  FOURFOLD_INLINE void rank(Visit<Shape>& visit) {
    history_.find_records(shape_, visit.node, visit.target, visit.contexts);
    if (!is_by_policy(visit)) return rank_quickly(visit);
    rank_by_policy(visit);
    if constexpr (Shape::Fixed::kLineLength == Network::kLineLength) {
      if (usual_cost(visit) >= (visit.should_succeed ? kLargeProof : kVeryLargeProof))
        consult_network(visit);
    }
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

  [[nodiscard]] FOURFOLD_INLINE std::size_t role_of(const Visit<Shape>& visit) const {
    return 2 * static_cast<int>(visit.target > 0) + (shape_.cell_count() - visit.node.stones) % 2;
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
    features_.describe(visit, history_);
    const Policy::Role& role = policy_.roles[role_of(visit)];
    if constexpr (!kMultipliesBytes) return rank_by_changes(visit, role);
    Units of_test(role.biases);
    of_test.add(role.layer, 8 * MoveFeatures<Shape>::kMoveWords, features_.of_test());
    for (const int column : visit.open) {
      Units units = of_test;
#pragma GCC unroll 16
      for (std::size_t word = 0; word < MoveFeatures<Shape>::kMoveWords; ++word)
        units.add(role.layer, 8 * word, features_.of_move(column, word));
      visit.ranks[column] = units.output(role.outputs);
    }
  }

  /// The same ranks, from how each move's features differ from those of the move before.
  FOURFOLD_INLINE void rank_by_changes(Visit<Shape>& visit, const Policy::Role& role) {
    const auto& layer = layers_by_input_[role_of(visit)];
    Units sums(role.biases);
    std::array<std::uint8_t, Policy::kFeatures> before{};
    for (const int column : visit.open) {
      const auto now = features_.bytes(column);
      layer.update(sums, before, now);
      before = now;
      visit.ranks[column] = sums.output(role.outputs);
    }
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

  const Shape& shape_;
  const Policy& policy_;
  MoveFeatures<Shape> features_;
  std::vector<LayerByInput<Policy::kFeatures>> layers_by_input_;  // Of each role, if they are used.
  std::array<int, Shape::kBits> costs_{};  // By horizon: the mean nodes of late, times kCostUnit.
  History<Shape> history_;
};

}  // namespace fourfold::core::FOURFOLD_ISA
