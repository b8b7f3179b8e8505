#pragma once

// What a solver's calls for playing, reviewing, grading and sampling take and give.

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fourfold/position.hpp"

namespace fourfold::v1 {

/// What may be spent on one position.
struct Limits {
  double seconds = std::numeric_limits<double>::infinity();
  std::uint64_t nodes = std::numeric_limits<std::uint64_t>::max();
};

struct Strength {
  int level = 10;  ///< From 0, which plays at random, to 10, which is perfect.
  std::uint64_t seed = 1;
  Limits limits{};
  bool weak = false;  ///< Any move that keeps the outcome will do, however long the game takes.
};

struct ChosenMove {
  int column = 0;
  std::string basis;  ///< `proven` to be best, `evaluated` by a search, or `random`.
};

/// One move of a game. Scores are for its player. What a limit has hidden is empty.
struct MoveReview {
  int column = 0;
  std::optional<int> score;
  std::optional<int> best_column;
  std::optional<int> best_score;
  /// `none`, `slower_win`, `sooner_loss`, `win_to_draw`, `draw_to_loss` or `win_to_loss`.
  std::string mistake;
  bool is_blunder = false;  ///< It changes the outcome.
};

/// Returns the column that it would play.
using Agent = std::function<int(const Position&)>;

/// Some of an agent's moves, with the 95% confidence interval of their share.
struct Rate {
  std::uint64_t count = 0;
  double share = 0;
  double low = 0;
  double high = 0;
};

struct Marks {
  std::uint64_t moves = 0;
  Rate best;
  Rate kept;  ///< Those that keep the outcome. The others are blunders, as is an illegal move.
  Rate blunders;
};

struct Grading {
  Marks total;
  std::map<int, Marks> by_ply;
  std::vector<std::pair<Position, int>> worst;  ///< A few positions, with the agent's column.
  std::string text;                             ///< As `verify --grade` prints it.
};

/// The flags of `bookgen sample`.
struct SampleRequest {
  std::uint64_t count = 0;
  std::optional<std::pair<int, int>> plies{};  ///< By default, those that are quick to solve.
  std::uint64_t seed = 1;
  std::optional<int> level{};
  bool with_wins_in_one = false;
  bool unforced = false;
  std::string balance{};  ///< `outcome`, `ply` or `outcome,ply`.
  std::string split{};    ///< Such as `train=0.9,test=0.1`, and then
  std::string part{};     ///< the one part from which to draw.
};

/// For each position, its part of a split such as `train=0.9,test=0.1`. That depends only on the
/// position up to mirror image, and never changes.
FOURFOLD_EXPORT std::vector<std::string> split_positions(std::span<const Position> positions,
                                                         std::string_view split);

}  // namespace fourfold::v1
