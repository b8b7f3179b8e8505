// Through the shared library and the public headers alone, as another program would.

#include <fourfold/fourfold.h>

#include <fourfold/fourfold.hpp>
#include <set>
#include <thread>

#include "catch.hpp"

namespace {

using fourfold::Position;

const fourfold::Size kHuge{10, 8};

TEST_CASE("positions are played, mirrored and converted", "[api]") {
  const Position position = Position::parse("4453");
  CHECK(position == Position().after(3).after(3).after(4).after(2));
  CHECK(position.mirrored() == Position::parse("3324", {}, true));
  CHECK(Position::from_cells(position.cells()) == position);
  CHECK(Position::parse(position.to_string()) == position);
  CHECK(position.cells()[5 * 7 + 2] == 2);
  CHECK(Position::parse("444444").legal_moves() == std::vector{0, 1, 2, 4, 5, 6});
  CHECK(Position::parse("1212121").winner() == 1);
  CHECK(fourfold::all_positions(4).size() == 1 + 7 + 49 + 238 + 1120);
  CHECK(fourfold::all_positions(2, {}, true).size() == 1 + 4 + 25);
  CHECK(fourfold::random_positions(1, 6, 9, 7)[0] == Position::parse("717116726"));
}

TEST_CASE("the length of a line is part of the size, in C++ and in C", "[api]") {
  const fourfold::Size three{7, 6, 3};
  CHECK(Position::parse("12121", three).winner() == 1);
  CHECK(Position::parse("44", three) != Position::parse("44"));
  CHECK(!fourfold::Book::shipped(three));
  fourfold::Solver solver({.size = three});
  CHECK(solver.size() == three);
  // Two stones with room on both sides win with the third.
  CHECK(solver.solve(Position::parse("44", three)) == 19);
  CHECK_THROWS_AS(solver.solve(Position::parse("44")), fourfold::InputError);
  CHECK_THROWS_AS(fourfold::Solver({.size = three, .book = fourfold::Book::shipped()}),
                  fourfold::InputError);

  fourfold_solver* in_c = nullptr;
  CHECK(fourfold_solver_new_connect(7, 6, 7, 1, 0, nullptr, &in_c) == FOURFOLD_INPUT_ERROR);
  REQUIRE(fourfold_solver_new_connect(7, 6, 3, 1, 0, nullptr, &in_c) == FOURFOLD_OK);
  int score = 0;
  CHECK((fourfold_solve(in_c, "44", 0, &score) == FOURFOLD_OK && score == 19));
  fourfold_solver_free(in_c);
}

TEST_CASE("a weak player is content with any move that keeps the outcome", "[api]") {
  // The second player wins, and to find how soon takes more nodes.
  const fourfold::Size size{6, 6};
  const char* game = "1";
  fourfold::Solver solver({.size = size, .threads = 1, .use_shipped_book = false});
  const Position position = Position::parse(game, size);
  const auto move = solver.choose_move(position, {.weak = true});
  CHECK(move.basis == "proven");
  const std::uint64_t weak_nodes = solver.nodes();
  CHECK(solver.score_move(position, move.column) > 0);
  solver.clear();
  solver.choose_move(position);
  CHECK(weak_nodes < solver.nodes());

  fourfold_solver* in_c = nullptr;
  REQUIRE(fourfold_solver_new(size.width, size.height, 1, 0, "", &in_c) == FOURFOLD_OK);
  int column = -1;
  CHECK(fourfold_choose_weak_move(in_c, game, 10, 1, nullptr, &column, nullptr) == FOURFOLD_OK);
  CHECK(column == move.column);
  fourfold_solver_free(in_c);
}

TEST_CASE("bad requests throw the public errors", "[api]") {
  CHECK_THROWS_AS(Position({3, 3}), fourfold::InputError);
  CHECK_THROWS_AS(Position::parse("8"), fourfold::InputError);
  CHECK_THROWS_AS(Position().after(7), fourfold::InputError);
  CHECK_THROWS_AS(Position::parse("444444").after(3), fourfold::InputError);
  CHECK_THROWS_AS(Position::parse("1212121").after(3), fourfold::InputError);
  CHECK_THROWS_AS(Position::from_cells(std::vector<std::int8_t>(42, 1)), fourfold::InputError);
  CHECK_THROWS_AS(fourfold::Solver({.threads = -1}), fourfold::InputError);
  CHECK_THROWS_AS(fourfold::Solver().solve_many(std::vector{Position({5, 4})}),
                  fourfold::InputError);
  CHECK_THROWS_AS(fourfold::Book("absent"), fourfold::FileError);
}

TEST_CASE("the solver answers from the shipped book", "[api]") {
  fourfold::Solver solver;
  CHECK(fourfold::Book::shipped().value().ply() == 12);
  CHECK(!fourfold::Book::shipped({5, 4}));
  CHECK(solver.analyze(Position()) == std::vector<std::optional<int>>{-2, -1, 0, 1, 0, -1, -2});
  CHECK(solver.best_move(Position()) == 3);
  CHECK(solver.plies_left(Position()) == 41);
  CHECK(solver.solve(Position::parse("4453"), {.weak = true}) == -1);
  CHECK(!solver.best_move(Position::parse("1212121")));
  CHECK(!solver.analyze(Position::parse("444444"))[3]);
}

TEST_CASE("a batch, single calls and the book agree", "[api]") {
  const std::vector<Position> positions = fourfold::random_positions(12, 10, 12, 3);
  const std::vector<int> scores =
      fourfold::Solver({.threads = 3, .use_shipped_book = false}).solve_many(positions);
  fourfold::Solver solver({.use_shipped_book = false});
  for (std::size_t index = 0; index < positions.size(); ++index) {
    CHECK(solver.solve(positions[index]) == scores[index]);
    CHECK(fourfold::Book::shipped()->score(positions[index]) == scores[index]);
  }
}

TEST_CASE("an observer on the caller's thread cancels, and the solver lives on", "[api]") {
  fourfold::Solver solver({.size = kHuge});
  std::set<std::thread::id> threads;
  const fourfold::Query query{.observer = [&](const fourfold::Progress& /*progress*/) {
    threads.insert(std::this_thread::get_id());
    return false;
  }};
  CHECK_THROWS_AS(solver.solve(Position(kHuge), query), fourfold::Cancelled);
  CHECK_THROWS_AS(solver.solve_many(std::vector(3, Position(kHuge)), query), fourfold::Cancelled);
  CHECK(threads == std::set{std::this_thread::get_id()});
  CHECK(solver.solve(Position::parse("4,4,5,5", kHuge)) == 37);
}

TEST_CASE("a book is generated, and a cancelled one leaves only its journal", "[api]") {
  const fourfold::core::ScratchFolder folder;
  fourfold::generate_book({folder / "book", 4, Position({5, 4})});
  const fourfold::Book book(folder / "book");
  CHECK(book.score(Position::parse("2233", {5, 4})) == 7);
  CHECK(!book.score(Position::parse("12345", {5, 4})));
  CHECK(fourfold::Solver({.size = {5, 4}, .book = book}).solve(Position({5, 4})) == 0);
  CHECK_THROWS_AS(fourfold::Solver({.book = book}), fourfold::InputError);

  CHECK_THROWS_AS(fourfold::generate_book({folder / "deep", 8},
                                          [](const fourfold::Progress& now) {
                                            return now.stage != "solving" || now.done == 0;
                                          }),
                  fourfold::Cancelled);
  CHECK(std::filesystem::exists(folder / "deep.journal"));
  CHECK(!std::filesystem::exists(folder / "deep"));
}

TEST_CASE("the C interface returns results, and errors as statuses", "[api]") {
  fourfold_solver* solver = nullptr;
  CHECK(fourfold_solver_new(7, 6, 0, 0, "absent", &solver) == FOURFOLD_FILE_ERROR);
  CHECK_MENTIONS(fourfold_last_error(), "absent: cannot read");
  REQUIRE(fourfold_solver_new(7, 6, 2, 0, nullptr, &solver) == FOURFOLD_OK);

  std::array<int, 7> results{};
  CHECK(fourfold_analyze(solver, "444444", 1, results.data()) == FOURFOLD_OK);
  CHECK(results[3] == FOURFOLD_NO_SCORE);
  const std::array positions{"start", "4453", "9"};
  CHECK(fourfold_solve_many(solver, positions.data(), 2, 0, results.data()) == FOURFOLD_OK);
  CHECK(fourfold_best_move(solver, "", 0, &results[2]) == FOURFOLD_OK);
  CHECK(fourfold_plies_left(solver, "3344", &results[3]) == FOURFOLD_OK);
  CHECK(std::vector(results.begin(), results.begin() + 4) == std::vector{1, -2, 3, 3});
  CHECK(fourfold_solve_many(solver, positions.data(), 3, 0, results.data()) ==
        FOURFOLD_INPUT_ERROR);
  CHECK_MENTIONS(fourfold_last_error(), "position 2: ");
  CHECK(fourfold_solve(solver, nullptr, 0, results.data()) == FOURFOLD_INPUT_ERROR);
  CHECK(fourfold_solve(nullptr, "4", 0, results.data()) == FOURFOLD_INPUT_ERROR);
  fourfold_solver_free(solver);

  REQUIRE(fourfold_solver_new(kHuge.width, kHuge.height, 0, 0, "", &solver) == FOURFOLD_OK);
  fourfold_set_observer(
      solver, [](void*, std::uint64_t, std::uint64_t) { return 0; }, nullptr);
  CHECK(fourfold_solve(solver, "start", 0, results.data()) == FOURFOLD_CANCELLED);
  fourfold_solver_free(solver);
}

}  // namespace
