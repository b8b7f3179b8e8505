#pragma once

// The boards after a board's moves, one to a vector lane. For narrow sets the south of every plane
// is 0, and the compiler leaves it out.

#include "amazons/eval/kernel/survey.hpp"

namespace fourfold::core::FOURFOLD_ISA::amazons_kernel {

template <class Set>
class Children {
 public:
  FOURFOLD_INLINE explicit Children(const Bitboards<Set>& parent) : parent_(parent) {}

  /// True if the lanes are now full.
  FOURFOLD_INLINE bool add(Move move) {
    const Bitboards<Set> child = parent_.after(move);
    moves_[size_] = move;
    waiters_[size_] = child.waiter;
    empties_[size_] = child.empty;
    return ++size_ == kLanes;
  }

  /// Whether the opponent surely loses after one of the moves. If so, it goes to the `killers`,
  /// unless they are null. The lanes are free again afterwards.
  FOURFOLD_INLINE bool take_sure_move(Killers* killers) {
    unsigned lanes = (1U << std::exchange(size_, 0)) - 1;
    if (lanes == 0) return false;
    // First as in `surely_leads`, and then with only the private squares that can be reached.
    const Plane empty = plane_of(empties_);
    const Plane shared = range_in(movers(), empty);
    const Ints needed = size_of(shared) - (parent_.spare + lead_from_steps(false));
    lanes &= lane_bits(size_of(empty - shared) >= needed);
    if (lanes == 0) return false;
    lanes &= lane_bits(size_of(range_in(plane_of(waiters_), empty - shared)) >= needed);
    for (const int lane : each<std::uint64_t>(lanes)) {
      const auto theirs = static_cast<Set>(squares_in(shared, lane));
      if (sure_lead(waiters_[lane], theirs, empties_[lane] ^ theirs, false) < -parent_.spare)
        continue;
      if (killers != nullptr) killers->add(moves_[lane]);
      return true;
    }
    return false;
  }

  /// Of the moves of some items, which must fit the lanes.
  FOURFOLD_INLINE Survey survey(auto items) {
    size_ = 0;
    for (const auto& item : items) add(item.move);
    return {movers(), plane_of(waiters_), plane_of(empties_), -parent_.spare};
  }

 private:
  [[nodiscard]] FOURFOLD_INLINE Plane movers() const { return in_every_lane(parent_.waiter); }

  FOURFOLD_INLINE static Plane range_in(const Plane& queens, const Plane& empty) {
    Plane range = around(around(queens) & empty) & empty;
    for (Plane before{}; in_any_lane(range - before);) {
      before = around(range) & empty;
      range = around(before) & empty;
    }
    return range;
  }

  const Bitboards<Set> parent_;
  int size_ = 0;
  std::array<Move, kLanes> moves_{};
  std::array<Set, kLanes> waiters_{};
  std::array<Set, kLanes> empties_{};
};

/// Takes as many items as fit the lanes.
template <class Item>
FOURFOLD_INLINE std::span<Item> take_lanes(std::span<Item>& items) {
  const std::size_t size = std::min<std::size_t>(kLanes, items.size());
  return std::exchange(items, items.subspan(size)).first(size);
}

inline void evaluate_moves(const Networks& networks, const Bitboards<>& board,
                           std::span<Choice> moves) {
  for (Children children(board); !moves.empty();) {
    const std::span<Choice> some = take_lanes(moves);
    const Floats values = children.survey(some).value(networks.value);
    for (std::size_t lane = 0; lane < some.size(); ++lane) some[lane].value = -values[lane];
  }
}

template <class Set>
void foresee_in(const Networks& networks, const Bitboards<Set>& board, std::span<Candidate> moves) {
  for (Children children(board); !moves.empty();) {
    const std::span<Candidate> some = take_lanes(moves);
    const Survey survey = children.survey(some);
    const Floats odds = survey.weigh(networks.odds);
    const Floats cost = survey.weigh(networks.cost);
    for (std::size_t lane = 0; lane < some.size(); ++lane)
      some[lane].prospect = {odds[lane], cost[lane]};
  }
}

/// Flattened, so that the bounds count squares with this instruction set too.
template <class Set>
[[gnu::flatten]] bool wins_at_once_in(const Bitboards<Set>& board, Killers& killers) {
  if (surely_wins(board)) return true;
  Children children(board);
  for (const Killers::Killer& killer : killers.latest) {
    if (killer.is_legal_on(board) && children.add(killer.move) && children.take_sure_move(nullptr))
      return true;
  }
  const auto wins = [&](Move move) {
    return children.add(move) && children.take_sure_move(&killers);
  };
  return children.take_sure_move(nullptr) || board.any_move(wins) ||
         children.take_sure_move(&killers);
}

inline void foresee(const Networks& networks, const Bitboards<>& board,
                    std::span<Candidate> moves) {
  const auto narrow = narrowed(board);
  return narrow ? foresee_in(networks, *narrow, moves) : foresee_in(networks, board, moves);
}

inline bool wins_at_once(const Bitboards<>& board, Killers& killers) {
  const auto narrow = narrowed(board);
  return narrow ? wins_at_once_in(*narrow, killers) : wins_at_once_in(board, killers);
}

inline Features features(const Bitboards<>& board) { return Survey(board).first_lane(); }

inline Value evaluate(const Networks& networks, const Bitboards<>& board) {
  return Survey(board).value(networks.value)[0];
}

constexpr Evaluator::Kernel kKernel{features, evaluate, evaluate_moves, foresee, wins_at_once};

}  // namespace fourfold::core::FOURFOLD_ISA::amazons_kernel
