#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "game/play/choose_move.hpp"

namespace fourfold::core {

/// In an array of bytes, the score of a column that cannot be played.
constexpr std::int8_t kNoMoveInArray = -128;

/// What has come of asking for one score.
struct Value {
  Bounds bounds;  ///< Proven; of the outcome if the question was weak.
  std::optional<int> estimate;

  [[nodiscard]] bool is_exact() const { return bounds.is_exact(); }
  Value operator-() const { return {-bounds, estimate ? std::optional(-*estimate) : std::nullopt}; }
};

struct Question {
  Query query;
  std::optional<int> max_depth;
  double seconds = std::numeric_limits<double>::infinity();
  std::uint64_t nodes = std::numeric_limits<std::uint64_t>::max();

  /// If set, the best move is this player's, and comes first. The question's limits are its own.
  std::optional<Player> player;

  bool wants_score = true;  ///< Only a player can do without.
  bool wants_moves = false;
  bool wants_best = false;
  bool wants_line = false;

  [[nodiscard]] bool has_budget() const {
    return seconds != Question().seconds || nodes != Question().nodes;
  }
};

struct Answer {
  Value value;
  /// For each column, the value for the player who chooses it; nothing if it cannot be chosen.
  std::vector<std::optional<Value>> moves;
  std::optional<int> best;     ///< The most central of the best columns, the left one on a tie.
  std::optional<Basis> basis;  ///< Of a player's move.
  std::optional<Moves> line;   ///< The best move again and again, to the end of the game.
  bool limit_expired = false;
  std::uint64_t nodes = 0;  ///< Expanded by this thread.
  double seconds = 0;
};

/// The limits are for the whole answer. What they leave unknown stays empty.
Answer answer(Solver& solver, const Position& position, const Question& question,
              const ThreadContext& context = {});

}  // namespace fourfold::core
