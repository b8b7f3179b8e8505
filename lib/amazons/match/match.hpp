#pragma once

#include <filesystem>

#include "amazons/state/state.hpp"
#include "plumbing/base/error.hpp"

namespace fourfold::core::amazons {

/// The folder of a match that is not being resumed holds a game already.
constexpr Cause kGameExists{"game exists"};

struct Contestant {
  std::string command;
  double seconds = 1;  ///< For each move.
};

struct Match {
  std::array<Contestant, 2> contestants;
  int games = 100;
  Size size;
  /// Each two games start with the same random moves, and the first engine has White in the first.
  int opening_plies = 2;
  std::uint64_t seed = 1;
  double grace = 0.1;
  int games_at_once = 1;

  std::filesystem::path folder;  ///< For an SGF file of each game.
  /// Count the folder's finished games, and do not play them again. Otherwise it must have none.
  bool resume = false;

  // Each is called by one thread at a time.
  Notify on_game = ignore_note;
  Observer observer = ignore_progress;
};

/// Each pair is for the first engine and the second.
struct MatchScore {
  std::array<int, 2> wins{};
  std::array<int, 2> losses_on_time{};
  std::array<int, 2> forfeits{};  ///< Illegal moves, crashes and broken protocol.

  [[nodiscard]] int games() const { return wins[0] + wins[1]; }
};

/// With the lead of the first engine in Elo, whose interval takes the games to be independent.
std::string describe(const MatchScore& score);

/// Adds to `score` as it goes, so that it is right after an interruption too.
void play_match(const Match& match, MatchScore& score);

}  // namespace fourfold::core::amazons
