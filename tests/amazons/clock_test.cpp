#include "amazons/player/clock.hpp"

#include "testing.hpp"

namespace fourfold::core::amazons {
namespace {

// Quarry counts exactly, but sends the time left rounded to the nearest second.
TEST_CASE("no overtime is overrun on a clock that behaves as Quarry's", "[amazons]") {
  constexpr double kShareUsed = 0.96;
  for (const auto& [main, period, moves] :
       {std::tuple{0, 1, 1}, {0, 3, 5}, {2, 5, 3}, {7, 10, 7}, {1, 2, 10}}) {
    Clock clock(main, period, moves);
    double elapsed = 0;
    int to_play = main > 0 ? 0 : moves;
    for (int move = 0; move < 46; ++move) {
      clock.hear(std::floor((to_play == 0 ? main : period) - elapsed + 0.5), to_play);
      const double spent = kShareUsed * clock.share_for(State());
      clock.spend(spent);
      elapsed += spent;
      if (to_play == 0 && elapsed < main) continue;
      if (to_play == 0) elapsed -= main;
      if (to_play == 0) to_play = moves;
      REQUIRE(elapsed < period);
      if (--to_play > 0) continue;
      elapsed = 0;
      to_play = moves;
    }
  }
}

TEST_CASE("a clock shares out main time and periods", "[amazons]") {
  CHECK(!Clock(0, 1, 0).is_set());
  CHECK(Clock(0, 5, 1).share_for(State()) == 5);
  Clock sudden_death(60, 0, 0);
  double spent = 0;
  for (int move = 0; move < 46; ++move) {
    spent += sudden_death.share_for(State());
    sudden_death.spend(sudden_death.share_for(State()));
  }
  CHECK((spent > 30 && spent < 60));
  Clock periods(1, 12, 3);
  periods.spend(3);
  CHECK(periods.share_for(State()) == 5);
  periods.spend(1);
  CHECK(periods.share_for(State()) == 9);
  periods.spend(1);
  CHECK(periods.share_for(State()) == 4);
}

}  // namespace
}  // namespace fourfold::core::amazons
