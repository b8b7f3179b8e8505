#pragma once

// The part of Scout that works on a move in each vector lane. This is compiled for each instruction
// set. For narrow sets the south of every plane is 0, and the compiler leaves it out.

#include "amazons/eval/kernel.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// The tests that follow from some moves of one test.
template <class Set>
class Replies {
 public:
  FOURFOLD_INLINE explicit Replies(const amazons::Test<Set>& test) : test_(test) {}

  /// True if the lanes are now full.
  FOURFOLD_INLINE bool add(amazons::Move move) {
    const amazons::Test<Set> reply = test_.after(move);
    moves_[size_] = move;
    waiters_[size_] = reply.waiter;
    empties_[size_] = reply.empty;
    return ++size_ == kLanes;
  }

  /// A move after which the opponent surely loses. The lanes are free again afterwards.
  FOURFOLD_INLINE std::optional<amazons::Move> take_sure_move() {
    unsigned lanes = (1U << std::exchange(size_, 0)) - 1;
    if (lanes == 0) return std::nullopt;
    // First as in `surely_leads`, and then with only the private squares that can be reached.
    const Plane empty = plane_of(empties_);
    const Plane shared = range_in(movers(), empty);
    const Ints needed = size_of(shared) - (test_.spare + amazons::lead_from_steps(false));
    lanes &= lane_bits(size_of(empty - shared) >= needed);
    if (lanes == 0) return std::nullopt;
    lanes &= lane_bits(size_of(range_in(plane_of(waiters_), empty - shared)) >= needed);
    for (const int lane : amazons::each<std::uint64_t>(lanes)) {
      const auto theirs = static_cast<Set>(squares_in(shared, lane));
      if (amazons::sure_lead(waiters_[lane], theirs, empties_[lane] ^ theirs, false) >=
          -test_.spare)
        return moves_[lane];
    }
    return std::nullopt;
  }

  FOURFOLD_INLINE Survey take_survey() {
    size_ = 0;
    return {movers(), plane_of(waiters_), plane_of(empties_), -test_.spare};
  }

 private:
  [[nodiscard]] FOURFOLD_INLINE Plane movers() const { return in_every_lane(test_.waiter); }

  FOURFOLD_INLINE static Plane range_in(const Plane& queens, const Plane& empty) {
    Plane range = around(around(queens) & empty) & empty;
    for (Plane before{}; in_any_lane(range - before);) {
      before = around(range) & empty;
      range = around(before) & empty;
    }
    return range;
  }

  const amazons::Test<Set> test_;
  int size_ = 0;
  std::array<amazons::Move, kLanes> moves_{};
  std::array<Set, kLanes> waiters_{};
  std::array<Set, kLanes> empties_{};
};

FOURFOLD_INLINE bool is_remembered(std::optional<amazons::Move> sure, amazons::Killers& killers) {
  if (sure) killers.add(*sure);
  return sure.has_value();
}

/// Flattened, so that the bounds count squares with this instruction set too.
template <class Set>
[[gnu::flatten]] bool wins_at_once_in(const amazons::Test<Set>& test, amazons::Killers& killers) {
  if (surely_wins(test, amazons::range_of(test.waiter, test.empty))) return true;
  Replies<Set> replies(test);
  for (const auto& [move, path] : killers.latest) {
    if ((path & ~amazons::Squares{test.empty}) == 0 &&
        amazons::has(amazons::Squares{test.mover}, move.from) && replies.add(move) &&
        replies.take_sure_move())
      return true;
  }
  if (replies.take_sure_move()) return true;

  for (const amazons::Square from : amazons::each(test.mover)) {
    for (const amazons::Square to : amazons::each(amazons::queen_reach(from, test.empty))) {
      for (const amazons::Square arrow : amazons::each(test.targets(from, to))) {
        if (replies.add({from, to, arrow}) && is_remembered(replies.take_sure_move(), killers))
          return true;
      }
    }
  }
  return is_remembered(replies.take_sure_move(), killers);
}

template <class Set>
void foresee_in(const amazons::ProspectNetworks& networks, const amazons::Test<Set>& test,
                std::span<amazons::Candidate> moves) {
  Replies<Set> replies(test);
  for (std::size_t first = 0; first < moves.size(); first += kLanes) {
    const std::size_t count = std::min<std::size_t>(kLanes, moves.size() - first);
    for (std::size_t lane = 0; lane < count; ++lane) replies.add(moves[first + lane].move);
    const Survey survey = replies.take_survey();
    const Floats odds = weigh(networks.odds, survey);
    const Floats cost = weigh(networks.cost, survey);
    for (std::size_t lane = 0; lane < count; ++lane)
      moves[first + lane].prospect = {odds[lane], cost[lane]};
  }
}

inline bool wins_at_once(const amazons::Test<>& test, amazons::Killers& killers) {
  const auto narrow = amazons::narrowed(test);
  return narrow ? wins_at_once_in(*narrow, killers) : wins_at_once_in(test, killers);
}

inline void foresee(const amazons::ProspectNetworks& networks, const amazons::Test<>& test,
                    std::span<amazons::Candidate> moves) {
  const auto narrow = amazons::narrowed(test);
  return narrow ? foresee_in(networks, *narrow, moves) : foresee_in(networks, test, moves);
}

inline amazons::Features features_of_test(const amazons::Test<>& test) {
  return Survey(in_every_lane(test.mover), in_every_lane(test.waiter), in_every_lane(test.empty),
                test.spare)
      .first_lane();
}

}  // namespace fourfold::core::FOURFOLD_ISA
