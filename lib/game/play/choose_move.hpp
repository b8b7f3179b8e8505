#pragma once

#include <limits>
#include <string_view>

#include "game/play/dice.hpp"
#include "game/search/solver.hpp"

namespace fourfold::core {

constexpr int kLevelThatWins = 1;
constexpr int kLevelThatBlocks = 2;
constexpr int kPerfectLevel = 10;

struct Player {
  int level = kPerfectLevel;  ///< From 0, which plays at random.
  std::uint64_t seed = 1;
  bool weak = false;  ///< Any move that keeps the outcome will do, however long the game takes.
  double seconds = std::numeric_limits<double>::infinity();
  std::uint64_t nodes = std::numeric_limits<std::uint64_t>::max();
};

/// What a choice rests on.
enum class Basis {
  kProven,     ///< No move has a higher score or, for a weak player, a better outcome.
  kEvaluated,  ///< A search found it the most promising, but did not prove it best.
  kRandom,
};

/// `proven`, `evaluated` or `random`.
std::string_view name_of(Basis basis);

struct Choice {
  int column = 0;
  Basis basis = Basis::kRandom;
  Bounds bounds;  ///< What was proven of the position's score on the way.
  std::uint64_t nodes = 0;
};

/// Throws InputError for a level that does not exist.
void require_level(int level);

/// A legal move, within the player's limits. Unless a limit cuts it short or the player is weak, it
/// depends only on the position, the level, the seed and the book. The perfect level plays the
/// book's move if there is one, and else the most central of the best columns. Throws InputError if
/// the game is over, or for a level that does not exist.
Choice choose_move(Solver& solver, const Position& position, const Player& player,
                   const ThreadContext& context = {});

/// Chooses without the solver, by an alpha-beta search that evaluates the positions at its horizon.
/// It goes deeper while the budget lasts, up to `depth` plies, and sees a win in two more as well.
/// The dice add at most `noise` to each move's evaluation. It shares no table with the solver, so
/// no guess can reach a score. The mover must have a safe move, and no win at once.
Choice look_ahead(const Position& position, int depth, int noise, Dice dice, Budget& budget,
                  const Heartbeat& heartbeat);

}  // namespace fourfold::core
