#pragma once

#include "amazons/eval/kernel/planes.hpp"

namespace fourfold::core::FOURFOLD_ISA::amazons_kernel {

using Floats = float __attribute__((vector_size(4 * kLanes)));
using Narrow = std::int32_t __attribute__((vector_size(4 * kLanes)));

/// Counts and weighs the features of as many boards as there are lanes.
class Survey {
 public:
  /// `spare` moves of the mover's, or if negative of the waiter's, count as a territory.
  FOURFOLD_INLINE Survey(const Plane& mover, const Plane& waiter, const Plane& empty, int spare)
      : queens_{mover, waiter}, empty_(empty) {
    counts_[kEmptySquares] = size_of(empty_);
    walk_as_kings();
    walk_as_queens();
    counts_[kParity] = (size_of(reach_[0] | reach_[1]) + spare) & 1;
    for (int side = 0; side < 2; ++side) measure_freedom(side);
    for (const int feature :
         {kNearerAsQueen, kNearerAsKing, kNearerBothWays, kFarNearerAsKing, kExclusive})
      counts_[(spare > 0 ? 0 : kSideFeatures) + feature] += std::abs(spare);
  }

  FOURFOLD_INLINE explicit Survey(const Bitboards<>& board)
      : Survey(in_every_lane(board.mover), in_every_lane(board.waiter), in_every_lane(board.empty),
               board.spare) {}

  [[nodiscard]] FOURFOLD_INLINE Floats weigh(const Network& network) const {
    Floats sums[Network::kUnits];
#pragma GCC unroll 32
    for (int unit = 0; unit < Network::kUnits; ++unit)
      sums[unit] = Floats{} + network.units[unit].bias;
    for (int feature = 0; feature < kFeatures; ++feature) {
      const Floats input = floats_of(feature);
#pragma GCC unroll 32
      for (int unit = 0; unit < Network::kUnits; ++unit)
        sums[unit] += input * network.units[unit].weights[feature];
    }
    Floats value = sums[Network::kHidden] * network.units[Network::kHidden].output;
#pragma GCC unroll 32
    for (int unit = 0; unit < Network::kHidden; ++unit)
      value += (sums[unit] > 0 ? sums[unit] : Floats{}) * network.units[unit].output;
    return value;
  }

  /// A mover who cannot move has lost by all that the waiter can reach.
  [[nodiscard]] FOURFOLD_INLINE Floats value(const Network& network) const {
    const Floats lost = -floats_of(int{kSideFeatures} + kExclusive) - kTieBreak;
    return floats_of(kOneKingStep) == 0 ? lost : weigh(network);
  }

  [[nodiscard]] FOURFOLD_INLINE Features first_lane() const {
    Features features{};
    for (int feature = 0; feature < kFeatures; ++feature)
      features[feature] = static_cast<int>(counts_[feature][0]);
    return features;
  }

 private:
  [[nodiscard]] FOURFOLD_INLINE Floats floats_of(int feature) const {
    return __builtin_convertvector(__builtin_convertvector(counts_[feature], Narrow), Floats);
  }

  FOURFOLD_INLINE void note(int side, int feature, const Plane& squares) {
    counts_[side * kSideFeatures + feature] = size_of(squares);
  }

  FOURFOLD_INLINE void walk_as_kings() {
    Plane far_nearer[2] = {};
    Plane before[2] = {};
    for (int side = 0; side < 2; ++side) reach_[side] = around(queens_[side]) & empty_;
    for (int steps = 1;; ++steps) {
      for (int side = 0; side < 2; ++side) {
        if (steps <= 3) note(side, kOneKingStep + steps - 1, reach_[side]);
        by_king_[side] = by_king_[side] | (reach_[side] - reach_[1 - side]);
        far_nearer[side] = far_nearer[side] | (before[side] - reach_[1 - side]);
      }
      if (steps >= 3 && !in_any_lane((reach_[0] - before[0]) | (reach_[1] - before[1]))) break;
      for (int side = 0; side < 2; ++side) {
        before[side] = reach_[side];
        reach_[side] = around(reach_[side]) & empty_;
      }
    }
    for (int side = 0; side < 2; ++side) {
      note(side, kNearerAsKing, by_king_[side]);
      note(side, kFarNearerAsKing, far_nearer[side]);
      note(side, kExclusive, reach_[side] - reach_[1 - side]);
    }
    counts_[kKingTies] = size_of((reach_[0] & reach_[1]) - by_king_[0] - by_king_[1]);
  }

  /// Kings and queens reach the same squares in the end, so this can stop as soon as each contested
  /// square has been reached by one side.
  FOURFOLD_INLINE void walk_as_queens() {
    const Plane contested = reach_[0] & reach_[1];
    Plane nearer[2] = {reach_[0] - contested, reach_[1] - contested};
    Plane seen[2] = {queens_[0], queens_[1]};
    Plane first_move[2] = {};
    for (int moves = 1; moves <= 2 || in_any_lane(contested - seen[0] - seen[1]); ++moves) {
      for (Plane& squares : seen) squares = queen_spread(squares, empty_) & empty_;
      for (int side = 0; side < 2; ++side) {
        nearer[side] = nearer[side] | (seen[side] - seen[1 - side]);
        if (moves == 1) first_move[side] = seen[side];
        if (moves == 2) note(side, kSafeMoves, first_move[side] - seen[1 - side]);
        if (moves <= 2) note(side, kOneQueenMove + moves - 1, seen[side]);
      }
      if (moves <= 2) counts_[kBothInOneMove + moves - 1] = size_of(seen[0] & seen[1]);
    }
    const Plane passages = beside_two_of(empty_ | queens_[0] | queens_[1]);
    for (int side = 0; side < 2; ++side) {
      note(side, kNearerAsQueen, nearer[side]);
      note(side, kNearerBothWays, nearer[side] & by_king_[side]);
      note(side, kDeadEnds, nearer[side] - passages);
    }
    counts_[kQueenTies] = size_of(contested - nearer[0] - nearer[1]);
  }

  FOURFOLD_INLINE void measure_freedom(int side) {
    Ints* counts = counts_ + side * kSideFeatures;
    counts[kActiveQueens] = counts[kRoom] = counts[kLackOfRoom] = counts[kLackOfExits] = Ints{};
    Plane rest = queens_[side];
    for (int taken = 0; taken < kQueensPerSide; ++taken) {
      const Plane queen = first_square_of(rest);
      rest = rest - queen;
      const Plane exits = around(queen) & empty_;
      const Plane open_exits = exits & reach_[1 - side];
      const Ints is_active = (open_exits.north | open_exits.south) != 0;
      const Ints room = size_of(around(exits) & empty_);
      const Ints exit_count = size_of(exits);
      counts[kActiveQueens] -= is_active;
      counts[kRoom] += room;
      counts[kLackOfRoom] += is_active & (room < 8) & (8 - room);
      counts[kLackOfExits] += is_active & (exit_count < 3) & (3 - exit_count);
    }
  }

  // By side, the mover first.
  Plane queens_[2];
  Plane reach_[2];
  Plane by_king_[2] = {};
  Plane empty_;
  Ints counts_[kFeatures];
};

}  // namespace fourfold::core::FOURFOLD_ISA::amazons_kernel
