#pragma once

#include <optional>

#include "amazons/search/search.hpp"

namespace fourfold::amazons {

struct DuelResult {
  /// The fewest spare moves, over those of its opponent, with which the mover wins. May be
  /// negative.
  int spare_needed = 0;
  /// A move that wins with that many; nothing if the way to win is to use a spare one.
  std::optional<Move> move;
};

/// Solves a position exactly, where each side may also have spare moves in territories elsewhere.
/// Nothing if the allowance ends first.
std::optional<DuelResult> solve_duel(const State& state, const Evaluator& evaluator,
                                     Allowance& allowance, std::size_t memory);

}  // namespace fourfold::amazons
