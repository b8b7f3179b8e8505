#pragma once

#include <optional>
#include <vector>

#include "game/play/mistake.hpp"
#include "solving/answer.hpp"

namespace fourfold::core {

/// One move of a game. Its values are for the player who made it.
struct ReviewedMove {
  Position position;  ///< Before the move.
  int column = 0;
  Answer before;  ///< About that position, with its best move unless a limit has hidden it.
  Value after;
  std::optional<Mistake> mistake;  ///< Nothing if a limit has left it unknown.
};

struct Review {
  Value start;  ///< Of the empty board.
  std::vector<ReviewedMove> moves;
  std::uint64_t limits_expired = 0;  ///< For so many of the game's positions.
  std::uint64_t nodes = 0;
};

/// Asks the question of each position of a legal game, with its limits for each of them.
Review review_game(Solver& solver, const Moves& moves, const Question& question,
                   const ThreadContext& context = {});

}  // namespace fourfold::core
