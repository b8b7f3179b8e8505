#include <fourfold/fourfold.h>

#include <fourfold/fourfold.hpp>

#include "catch.hpp"

namespace {

TEST_CASE("C++ samples, labels, plays and grades", "[api]") {
  fourfold::Solver solver;
  const auto positions = solver.sample({.count = 20, .level = 3, .unforced = true});
  CHECK(fourfold::from_array(fourfold::to_array(positions, "pgx"), "pgx") == positions);
  CHECK(solver.analyze_many(positions)[7 + 3] ==
        solver.analyze(positions[1])[3].value_or(fourfold::kNoMoveScore));
  const auto perfect = [&](const fourfold::Position& at) { return solver.choose_move(at).column; };
  CHECK(solver.grade(perfect, positions).total.best.count == 20);
  CHECK(solver.review(fourfold::parse_moves("4453"))[2].mistake == "win_to_loss");
  CHECK_THROWS_AS(fourfold::from_array(std::vector<std::int8_t>(50), "kaggle"),
                  fourfold::InputError);
}

TEST_CASE("C searches and plays within limits", "[api]") {
  fourfold_solver* solver = nullptr;
  REQUIRE(fourfold_solver_new(10, 8, 1, 0, "", &solver) == FOURFOLD_OK);
  const fourfold_limits limits{.nodes = 1000};
  int lower = 0;
  int upper = 0;
  CHECK(fourfold_search(solver, "start", 0, &limits, &lower, &upper) == FOURFOLD_OK);
  CHECK(lower < upper);
  CHECK(fourfold_search(solver, "4,4,5,5", 0, nullptr, &lower, &upper) == FOURFOLD_OK);
  CHECK((lower == 37 && upper == 37));
  int column = -1;
  int is_proven = 1;
  CHECK(fourfold_choose_move(solver, "1,2,1,2,1", 10, 1, &limits, &column, &is_proven) ==
        FOURFOLD_OK);
  CHECK(column == 0);
  CHECK(fourfold_choose_move(solver, "start", 11, 1, &limits, &column, nullptr) ==
        FOURFOLD_INPUT_ERROR);
  fourfold_solver_free(solver);
}

}  // namespace
