#include "amazons/match/match.hpp"

#include "testing.hpp"

namespace fourfold::core::amazons {
namespace {

TEST_CASE("a score gives Wilson's interval in Elo", "[amazons]") {
  CHECK_MENTIONS(describe({{75, 25}}), "+191, 95% interval +113 to +269");
  CHECK_MENTIONS(describe({{10, 0}}), "+inf, 95% interval +166 to +inf");
}

}  // namespace
}  // namespace fourfold::core::amazons
