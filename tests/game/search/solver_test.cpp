#include "game/search/solver.hpp"

#include "game/connect4/sampler.hpp"
#include "game/search/estimate.hpp"
#include "game/search/quiet_game.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

// A refactoring leaves these alone. A change to the search that is meant to alter them updates
// them.
TEST_CASE("the node-count signature holds on every instruction set", "[search][slow]") {
  struct Signature {
    Board board;
    PlyRange plies;
    std::uint64_t nodes;
  };
  for (const auto& signature :
       {Signature{Board(7, 6), {10, 24}, 294033}, Signature{Board(9, 5), {16, 28}, 100927},
        Signature{Board(10, 6), {32, 44}, 5141}}) {
    for (const InstructionSet set : supported_instruction_sets()) {
      Solver solver({.board = signature.board, .instruction_set = set});
      Sampler sampler(signature.board, signature.plies, 1);
      for (int count = 0; count < 100; ++count)
        solver.score(Position(signature.board, sampler.next().value()));
      INFO(signature.board.name() << " " << name_of(set));
      CHECK(solver.stats().nodes == signature.nodes);
    }
  }
}

TEST_CASE("any first guess leads to the same score", "[search]") {
  const Position position(Board(), quiet_game(Board(), 18, 1));
  const int score = Solver({}).score(position);
  for (const int guess : {-1000, -21, -4, -1, 0, 1, 3, 21, 1000}) {
    CHECK(Solver({}).score(position, {.first_guess = guess}) == score);
    CHECK(Solver({}).score(position, {.weak = true, .first_guess = guess}) == outcome_of(score));
  }
}

TEST_CASE("a node limit is kept, and leaves true bounds", "[search]") {
  const Position position(Board(), quiet_game(Board(), 12, 2));
  const int score = Solver({}).score(position);
  for (const std::uint64_t limit : {0, 1, 10, 300}) {
    Solver solver({});
    Budget budget{.nodes = limit};
    const Bounds bounds = solver.solve(position, {}, budget);
    CHECK(solver.stats().nodes == limit);
    CHECK(!bounds.is_exact());
    CHECK(bounds.contains(score));
    CHECK(solver.score(position) == score);
  }
}

TEST_CASE("an estimate is called exact just when the game ends within its depth", "[search]") {
  Solver solver({});
  Sampler sampler(Board(), {16, 34}, 3);
  int exact = 0;
  int wrong_guesses = 0;
  for (int count = 0; count < 300; ++count) {
    const Position position(Board(), sampler.next().value());
    const int depth = count % 10;
    Budget budget;
    const Estimate estimate = estimate_score(position, depth, nullptr, budget, [] {}).value();
    const int score = solver.score(position);
    INFO(format_position(position) << " at depth " << depth);
    REQUIRE(estimate.is_exact == (plies_left(position, score) <= depth));
    if (estimate.is_exact) REQUIRE(estimate.score == score);
    exact += static_cast<int>(estimate.is_exact);
    wrong_guesses += static_cast<int>(estimate.score != score);
  }
  CHECK(exact > 30);
  CHECK(wrong_guesses > 0);
}

}  // namespace
}  // namespace fourfold::core
