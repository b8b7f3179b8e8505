#pragma once

#include <cstdint>
#include <optional>

#include "game/search/solver.hpp"

namespace fourfold::core {

struct Estimate {
  int score = 0;
  bool is_exact = false;  ///< The game ends within the depth, so no rollout had a say.
};

/// Alpha-beta search to `depth` plies that values each position there by a rollout. It keeps its
/// own table, so nothing that it guesses can reach an exact search. Nothing if the budget runs out.
std::optional<Estimate> estimate_score(const Position& position, int depth, const Oracle* book,
                                       Budget& budget, const Heartbeat& heartbeat);

}  // namespace fourfold::core
