#include "amazons/match/score.hpp"

#include <cmath>

#include "plumbing/base/format.hpp"

namespace fourfold::core::amazons {
namespace {

double elo_of(double share) { return 400 * std::log10(share / (1 - share)); }

}  // namespace

EloInterval elo_interval(const MatchScore& score) {
  constexpr double kZ = 1.96;
  const double games = score.games();
  const double share = score.wins[0] / games;
  const double centre = (score.wins[0] + kZ * kZ / 2) / (games + kZ * kZ);
  const double radius =
      kZ * std::sqrt(games * share * (1 - share) + kZ * kZ / 4) / (games + kZ * kZ);
  return {elo_of(score.wins[0] == 0 ? 0 : centre - radius), elo_of(share),
          elo_of(score.wins[1] == 0 ? 1 : centre + radius)};
}

std::string describe(const MatchScore& score) {
  std::string text = fmt::format("score: first {}, second {}\n", score.wins[0], score.wins[1]);
  if (score.games() == 0) return text;
  const EloInterval elo = elo_interval(score);
  return text + fmt::format(
                    "Elo of first: {:+.0f}, 95% interval {:+.0f} to {:+.0f}\n"
                    "lost on time: first {}, second {}\nforfeits: first {}, second {}\n",
                    elo.estimate, elo.low, elo.high, score.losses_on_time[0],
                    score.losses_on_time[1], score.forfeits[0], score.forfeits[1]);
}

}  // namespace fourfold::core::amazons
