#include "game/play/data_set.hpp"

#include <map>
#include <set>

#include "game/connect4/tactics.hpp"
#include "game/play/grades.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

std::vector<Position> drawn(const Recipe& recipe, Board board, int threads = 1) {
  Solver solver({.board = board, .threads = threads});
  std::vector<Position> positions;
  draw_data_set(solver, recipe, ignore_progress, [&](const Moves& moves, const Position& position) {
    REQUIRE(Position(board, moves) == position);
    positions.push_back(position);
  });
  return positions;
}

TEST_CASE("a data set keeps to its recipe, on any number of threads", "[play]") {
  const Board board(6, 5);
  Solver solver({.board = board});
  for (const std::optional<int> level : {std::optional<int>(), std::optional(4)}) {
    const Recipe recipe{.count = 60,
                        .sampling = {.plies = PlyRange{13, 14}},
                        .level = level,
                        .is_unforced = true,
                        .balance = {true, true},
                        .splits = Splits("a=0.5,b=0.5"),
                        .part = "b"};
    const std::vector<Position> positions = drawn(recipe, board);
    CHECK(positions == drawn(recipe, board, 3));
    std::set<Bits> keys;
    std::map<std::pair<int, int>, int> kinds;
    for (const Position& position : positions) {
      keys.insert(position.folded_key());
      ++kinds[{position.stones(), solver.score(position, {.weak = true})}];
      REQUIRE((!is_forced(position) && recipe.splits->part_of(position) == "b"));
    }
    CHECK(keys.size() == 60);
    for (const auto& [kind, count] : kinds) CHECK(count == 10);
  }
}

TEST_CASE("a data set of another length has unfinished games of that length", "[play]") {
  for (const Board board : {Board(7, 6, 3), Board(6, 5, 5), Board(7, 6, 6)}) {
    for (const std::optional<int> level : {std::optional<int>(), std::optional(4)}) {
      const auto positions = drawn({.count = 40, .level = level}, board);
      CHECK(positions.size() == 40);
      for (const Position& position : positions)
        REQUIRE((position.board() == board && !immediate_score(position)));
    }
  }
}

TEST_CASE("a kind that does not exist leaves its share to the others", "[play]") {
  // Only four positions have one stone, and 25 have two.
  const Recipe recipe{
      .count = 20, .sampling = {.plies = PlyRange{1, 2}}, .level = 0, .balance = {.by_ply = true}};
  CHECK(drawn(recipe, {}).size() == 20);
  CHECK(drawn({.count = 30, .sampling = {.plies = PlyRange{1, 2}}, .level = 0}, {}).size() == 29);
}

TEST_CASE("a part depends only on the position, the names and the shares", "[play]") {
  const Splits splits("train=0.9,test=0.1");
  const Splits reordered(" test = 0.1, train=.9");
  int tests = 0;
  for (const Position& position :
       drawn({.count = 2000, .sampling = {.plies = PlyRange{8, 30}}}, {})) {
    REQUIRE(splits.part_of(position) == reordered.part_of(position.mirrored()));
    if (splits.part_of(position) == "test") ++tests;
  }
  // About a tenth. Users' splits must never change, so the number is exact.
  CHECK(tests == 218);
  for (const char* bad : {"", "a=1,b=0", "a=0.5,a=0.5", "a=0.9", "a", "=1", "a=nan", "+a=1"})
    CHECK_THROWS_AS(Splits(bad), InputError);
}

TEST_CASE("grades count best moves and blunders, and keep the worst", "[play]") {
  Grades grades;
  const Position later(Board(), {0});
  for (const GradedMove& move : std::vector<GradedMove>{
           {{}, 0, 5, 5}, {{}, 1, 5, 1}, {{}, 2, 1, 0}, {later, 3, 1, -1}, {later, 9, -4}}) {
    grades.add(move);
  }
  CHECK((grades.total.best == 1 && grades.total.blunders == 3 && grades.by_ply[1].moves == 2));
  REQUIRE(grades.worst.size() == 3);
  CHECK(
      (grades.worst[0].column == 9 && grades.worst[1].column == 3 && grades.worst[2].column == 2));
  // The roots of (0.8 - p)^2 = 1.96^2 p (1 - p) / 100.
  const Proportion part(80, 100);
  CHECK((std::abs(part.low - 0.7112) < 1e-4 && std::abs(part.high - 0.8666) < 1e-4));
  CHECK((Proportion(0, 0).low == 0 && Proportion(0, 0).high > 0.999));
}

}  // namespace
}  // namespace fourfold::core
