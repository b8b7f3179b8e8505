#pragma once

#include <array>
#include <string>

namespace fourfold::core::amazons {

/// Each pair is for the first engine and the second.
struct MatchScore {
  std::array<int, 2> wins{};
  std::array<int, 2> losses_on_time{};
  std::array<int, 2> forfeits{};  ///< Illegal moves, crashes and broken protocol.

  [[nodiscard]] int games() const { return wins[0] + wins[1]; }
};

/// How much stronger the first engine is. With a clean sweep, two of the three are infinite.
struct EloInterval {
  double low;
  double estimate;
  double high;
};

/// Wilson's 95% interval, which takes the games to be independent. There must be at least one.
EloInterval elo_interval(const MatchScore& score);

std::string describe(const MatchScore& score);

}  // namespace fourfold::core::amazons
