#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "game/search/solver.hpp"
#include "plumbing/base/proportion.hpp"

namespace fourfold::core {

/// An agent's move, with the scores of the position and of that move for the agent.
struct GradedMove {
  Position position;
  int column = 0;
  int best_score = 0;
  std::optional<int> score;        ///< Nothing if the move is illegal.
  std::string text;                ///< The position as it was given.
  std::optional<int> best_column;  ///< It costs a search, so it is found only where it is shown.
};

bool is_legal(const Position& position, int column);

/// The game must not be over.
GradedMove grade_move(Solver& solver, const Position& position, int column, bool weak,
                      const ThreadContext& context);

void find_best_column(Solver& solver, GradedMove& move, bool weak, const ThreadContext& context);

struct MoveCounts {
  std::uint64_t moves = 0;
  std::uint64_t best = 0;
  std::uint64_t blunders = 0;  ///< They make the outcome worse, or are illegal.

  [[nodiscard]] Proportion best_share() const { return {best, moves}; }
  [[nodiscard]] Proportion kept_share() const { return {moves - blunders, moves}; }
  [[nodiscard]] Proportion blunder_share() const { return {blunders, moves}; }
};

/// How well an agent plays.
struct Grades {
  MoveCounts total;
  std::map<int, MoveCounts> by_ply;
  std::vector<GradedMove> worst;  ///< A few of the moves that gave most away, the worst first.

  void add(const GradedMove& move);
  /// Names the best column of each of the worst moves.
  void find_best_columns(Solver& solver, bool weak, const Observer& observer);
  /// A table, and the worst cases drawn.
  [[nodiscard]] std::string describe(bool zero_based) const;
};

}  // namespace fourfold::core
