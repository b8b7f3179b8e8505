#pragma once

#include "game/search/kernel/follow_up.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// A position whose mover cannot win at once. Where columns are frozen (freeze.hpp), some of its
/// stones are neutral: they block the lines of both sides, and complete none.
template <class Word>
struct Node {
  Word mover;
  Word occupied;
  Word mover_threats;
  Word waiter_threats;
  Word moves;  ///< The safe ones.
  int stones;
  Word neutral{};

  [[nodiscard]] FOURFOLD_INLINE Word waiter() const { return mover ^ occupied ^ neutral; }
  [[nodiscard]] FOURFOLD_INLINE bool is_frozen() const { return !is_empty(neutral); }
  /// Players are 0 for the first and 1 for the second.
  [[nodiscard]] FOURFOLD_INLINE int player() const { return stones & 1; }
  [[nodiscard]] FOURFOLD_INLINE bool is_turn_of(int other) const { return player() == other; }
  [[nodiscard]] FOURFOLD_INLINE Word stones_of(int other) const {
    return select(is_turn_of(other), mover, waiter());
  }
};

template <class Shape, class Word = typename Shape::Word>
Node<Word> node_of(const Shape& shape, const Position& position) {
  const Word mover = to_word<Word>(position.mover());
  const Word occupied = to_word<Word>(position.occupied());
  const Word waiter_threats = shape.threats(mover ^ occupied, occupied);
  return {mover,
          occupied,
          shape.threats(mover, occupied),
          waiter_threats,
          shape.safe_moves(occupied, waiter_threats),
          position.stones()};
}

/// Whether a node needs a search: it has a safe move, and time alone does not decide the test.
template <class Shape, class Word>
FOURFOLD_INLINE bool is_open(const Shape& shape, const Node<Word>& node, int target) {
  const int empties = shape.cell_count() - node.stones;
  return !is_empty(node.moves) && -(empties / 2) < target && target <= (empties - 1) / 2;
}

template <class Shape, class Word>
FOURFOLD_INLINE FollowUp<Word> plan_follow_up(const Shape& shape, const Node<Word>& node) {
  return plan_follow_up(shape, node.mover, node.waiter(), node.occupied, node.waiter_threats,
                        (shape.cell_count() - node.stones) % 2 != 0);
}

/// The position after each safe move of a node, *settled*: played on for as long as the side to
/// move has exactly one safe move. That changes no score, and it leaves only real choices to
/// search. All moves are worked on at once, one to a vector lane.
template <class Shape>
class Children {
  using Word = typename Shape::Word;
  using Cells = Lanes<Word>;
  template <class Value>
  using Array = ByColumn<Value, Shape::kColumns>;

 public:
  Array<Word> mover;
  Array<Word> occupied;
  Array<Word> mover_threats;
  Array<Word> waiter_threats;
  Array<Word> moves;
  Array<Word> lines_beating_follow_up;
  Word neutral;
  Array<std::int64_t> stones;
  /// The bound, for the parent's mover, that puts a column in `winning` or `failing`.
  Array<std::int64_t> bound;

  // The safe moves, by what the rules alone say about reaching the target.
  Columns winning;
  Columns failing;
  Columns open;
  /// The moves that leave the opponent to move, after the forced replies.
  Columns passing;

  FOURFOLD_INLINE void expand(const Shape& shape, const Node<Word>& parent, int target,
                              bool use_follow_up) {
    winning = failing = open = passing = {};
    neutral = parent.neutral;
    for (int first = 0; first < shape.width(); first += kLanes) {
      const Cells move = shape.columns().load(first) & parent.moves;
      const Ints exists = ~is_empty(move);
      if (Shape::kColumns > kLanes && lane_bits(exists) == 0) continue;
      const Settled child = settle(shape, parent, move);
      mover.store(first, child.mover);
      occupied.store(first, child.occupied);
      mover_threats.store(first, child.mover_threats);
      waiter_threats.store(first, child.waiter_threats);
      moves.store(first, child.moves);
      stones.store(first, child.stones);

      const Ints empties = shape.cell_count() - child.stones;
      auto [lower, upper] = bounds_by_time(child, empties);
      const Ints by_follow_up = bound_by_follow_up(shape, child, empties, first);
      const Ints turn_passed = ((child.stones ^ parent.stones) & 1) != 0;
      // Where time alone decides, its bound is kept: that proof relies on fewer stones.
      const Ints undecided = upper >= select(turn_passed, Ints{} + (1 - target), Ints{} + target);
      if (use_follow_up) upper = select(undecided & (by_follow_up < upper), by_follow_up, upper);

      const Ints at_least = select(turn_passed, -upper, lower);
      const Ints at_most = select(turn_passed, -lower, upper);
      const Ints wins = at_least >= target;
      const Ints fails = at_most < target;
      bound.store(first, select(wins, at_least, at_most));
      passing.add_lanes(first, turn_passed);
      winning.add_lanes(first, exists & wins);
      failing.add_lanes(first, exists & fails);
      open.add_lanes(first, exists & ~(wins | fails));
    }
  }

  FOURFOLD_INLINE Node<Word> operator[](int column) const {
    return {mover[column],
            occupied[column],
            mover_threats[column],
            waiter_threats[column],
            moves[column],
            static_cast<int>(stones[column]),
            neutral};
  }

 private:
  struct Settled {
    Cells mover;
    Cells occupied;
    Cells mover_threats;
    Cells waiter_threats;
    Cells moves;
    Ints stones;
  };

  struct LaneBounds {
    Ints lower;
    Ints upper;
  };

  FOURFOLD_INLINE static Settled settle(const Shape& shape, const Node<Word>& parent,
                                        const Cells& move) {
    Settled child{Cells{} | parent.waiter(),
                  move | parent.occupied,
                  ~move & parent.waiter_threats,
                  Cells{},
                  Cells{},
                  Ints{} + (parent.stones + 1)};
    const Cells in_play = select(is_empty(move), Cells{}, ~Cells{});
    while (true) {
      const Cells waiter = child.mover ^ child.occupied ^ parent.neutral;
      child.waiter_threats = shape.threats(waiter, child.occupied);
      child.moves = shape.safe_moves(child.occupied, child.waiter_threats) & in_play;
      const Cells forced = select(is_empty(without_lowest(child.moves)), child.moves, Cells{});
      const Ints stays = is_empty(forced);
      if (lane_bits(~stays) == 0) return child;
      child.mover = select(stays, child.mover, waiter);
      child.mover_threats = select(stays, child.mover_threats, child.waiter_threats & ~forced);
      child.occupied = child.occupied | forced;
      child.stones = select(stays, child.stones, child.stones + 1);
    }
  }

  /// With no safe move the mover loses on the next ply, or the board is full. With one, neither
  /// side wins with its next stone.
  FOURFOLD_INLINE static LaneBounds bounds_by_time(const Settled& child, Ints empties) {
    const Ints beaten = -Ints(U64s(empties) >> 1);
    const auto stuck = is_empty(child.moves);
    return {select(stuck, beaten, beaten + 1), select(stuck, beaten, Ints(U64s(empties - 1) >> 1))};
  }

  FOURFOLD_INLINE Ints bound_by_follow_up(const Shape& shape, const Settled& child, Ints empties,
                                          int first) {
    const Ints odd = (empties & 1) != 0;
    const auto plan = plan_follow_up(shape, child.mover, child.mover ^ child.occupied ^ neutral,
                                     child.occupied, child.waiter_threats, odd);
    const Cells beating = lines_beating(shape, plan);
    lines_beating_follow_up.store(first, beating);
    const Ints holds = is_empty(beating) & ~(odd & is_empty(plan.odd_threat));
    return select(holds, -follow_up_score(shape, plan), Ints{} + kInfiniteScore);
  }
};

}  // namespace fourfold::core::FOURFOLD_ISA
