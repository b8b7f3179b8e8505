#include "solving/answer.hpp"

#include "game/search/quiet_game.hpp"
#include "solving/fields.hpp"
#include "solving/prose.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

TEST_CASE("the best move and line are the most central that keep the score", "[solving]") {
  Solver solver({});
  for (int seed = 0; seed < 30; ++seed) {
    Position position(Board(), quiet_game(Board(), 18 + seed % 14, seed));
    const Answer result = answer(solver, position, {.wants_best = true, .wants_line = true});
    REQUIRE(std::ssize(result.line.value()) == plies_left(position, result.value.bounds.lower));
    CHECK(result.best == result.line->front());
    for (const int column : *result.line) {
      REQUIRE(answer(solver, position, {.wants_moves = true}).best == column);
      position.play(column);
    }
    CHECK(position.is_over());
  }
}

TEST_CASE("bounds and estimates never look like scores", "[solving]") {
  Solver solver({});
  const Answer limited = answer(solver, Position(), {.nodes = 0, .wants_best = true});
  CHECK(format_value(limited.value) == "-21..20");
  CHECK(limited.limit_expired);
  CHECK(!limited.best);
  CHECK(format_value(answer(solver, Position(), {.max_depth = 3}).value).starts_with('~'));
  CHECK(format_value(answer(solver, played("3344"), {.max_depth = 3}).value) == "18");
  CHECK(format_value(answer(solver, played("3344"), {.max_depth = 3, .wants_moves = true}).value) ==
        "18");
  CHECK(solver.stats().nodes == 0);
}

TEST_CASE("results are put in words", "[solving]") {
  CHECK(describe_result(played("3344"), {Bounds::exactly(18)}, false) == "X wins in 2 moves");
  CHECK(describe_result(played("33445"), {Bounds::exactly(-18)}, false) == "X wins in 1 move");
  CHECK(describe_result(played("3"), {Bounds::exactly(1)}, true) == "O wins");
  CHECK(describe_result(played("1212121"), {Bounds::exactly(-18)}, false) == "X has won");
}

}  // namespace
}  // namespace fourfold::core
