#include "game/play/choose_move.hpp"

#include <set>

#include "game/connect4/sampler.hpp"
#include "game/connect4/tactics.hpp"
#include "solving/review.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

std::vector<Position> late_positions(Board board, int count) {
  Sampler sampler(board, {board.cells() - 16, board.cells() - 1}, 5, true);
  std::vector<Position> positions;
  while (std::ssize(positions) < count)
    positions.emplace_back(board, sampler.next().value_or(Moves()));
  return positions;
}

TEST_CASE("every level plays legally, and a move that is called proven is best") {
  for (const Board board : {Board(5, 5), Board(6, 4), Board(9, 7), Board(5, 4, 3), Board(7, 6, 5),
                            Board(9, 7, 5), Board(8, 7, 6)}) {
    Solver solver({.board = board, .memory = kMiB});
    for (const Position& position : late_positions(board, 25)) {
      for (int level = 0; level <= kPerfectLevel; ++level) {
        const Choice choice = choose_move(solver, position, {level});
        REQUIRE(position.has_room(choice.column));
        const int score = solver.score(position);
        REQUIRE(choice.bounds.contains(score));
        if (choice.basis == Basis::kProven)
          REQUIRE(-solver.score(position.after(choice.column)) == score);
      }
      const Choice perfect = choose_move(solver, position, {});
      CHECK(perfect.basis == Basis::kProven);
      CHECK(perfect.column == answer(solver, position, {.wants_best = true}).best);
    }
  }
}

TEST_CASE("a level that looks ahead beats one that only blocks, at other lengths too") {
  for (const Board board : {Board(7, 6, 3), Board(9, 6, 5), Board(12, 8, 6)}) {
    Solver solver({.board = board, .memory = kMiB});
    int lead = 0;
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
      const auto is_strong = [&](int stones) { return (stones + seed) % 2 == 0; };
      Position now(board);
      while (!now.is_over())
        now.play(choose_move(solver, now, {is_strong(now.stones()) ? 5 : 2, seed}).column);
      if (now.is_lost()) lead += is_strong(now.stones()) ? -1 : 1;
    }
    INFO(board.name());
    CHECK(lead > 2);
  }
}

TEST_CASE("any limit leaves a safe move, and is kept") {
  const Board board(12, 9);
  Solver solver({.board = board, .memory = kMiB});
  for (const std::uint64_t nodes : {0, 1, 3000}) {
    const Choice opening = choose_move(solver, Position(board), {.nodes = nodes});
    CHECK(opening.basis == Basis::kEvaluated);
    CHECK(opening.nodes <= nodes);
    CHECK(choose_move(solver, played("1,5,1,5,1", board), {.nodes = nodes}).column == 0);
  }
  CHECK(choose_move(solver, Position(board), {.seconds = 0}).basis == Basis::kEvaluated);
}

TEST_CASE("the seed decides among a weak level's moves") {
  Solver solver({.memory = kMiB});
  std::set<int> columns;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const int column = choose_move(solver, Position(), {0, seed}).column;
    CHECK(choose_move(solver, Position(), {0, seed}).column == column);
    columns.insert(column);
    CHECK(choose_move(solver, played("121212"), {1, seed}).column == 0);
    CHECK(choose_move(solver, played("12121"), {2, seed}).column == 0);
  }
  CHECK(columns.size() == 7);
  CHECK_THROWS_AS(choose_move(solver, Position(), {11}), InputError);
  CHECK_THROWS_AS(choose_move(solver, played("1212121"), {}), InputError);
}

TEST_CASE("the non-losing moves are those that the rules give") {
  for (const Position& position : late_positions(Board(7, 5), 200)) {
    std::multiset<int> expected;
    for (const int column : position.legal_moves()) {
      if (position.wins_with(column) || !position.after(column).can_win_at_once())
        expected.insert(column);
    }
    const Moves found = non_losing_moves(position);
    CHECK(std::multiset(found.begin(), found.end()) == expected);
    CHECK(is_forced(position) == (position.can_win_at_once() || expected.size() < 2));
  }
}

TEST_CASE("a review judges each move by the scores around it") {
  Solver solver({.board = Board(5, 4), .memory = kMiB});
  const Review review = review_game(solver, {1, 1, 2, 2, 0, 0, 3}, {});
  REQUIRE(review.moves.size() == 7);
  CHECK(review.start.bounds == Bounds::exactly(0));
  for (const ReviewedMove& move : review.moves) {
    CHECK(move.before.value.bounds == Bounds::exactly(solver.score(move.position)));
    CHECK(move.after.bounds == Bounds::exactly(-solver.score(move.position.after(move.column))));
  }
  CHECK(is_blunder(review.moves[5].mistake.value_or(Mistake::kNone)));
  CHECK(review.moves[5].before.best == 3);
  CHECK(review.moves[6].mistake == Mistake::kNone);
  CHECK_FALSE(review_game(solver, {0}, {.nodes = 0}).moves[0].mistake);
}

}  // namespace
}  // namespace fourfold::core
