// What needs no launcher. tests/tools/test_cluster.py runs real ranks.

#include "books/cluster/cluster.hpp"

#include "long_solve/ranks/solving_letters.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

SolvingLetter full_letter(Board board) {
  const checkpoint::Test root{"root", -3};
  SolvingLetter letter{.is_last = true, .positions = {{2, played("1223", board)}}};
  Answer& answer = letter.answers.emplace_back(5, Answer{}).second;
  answer.value.bounds = {-2, 7};
  answer.line = {3, 0, 1};
  answer.nodes = std::uint64_t{1} << 40;
  letter.news = {
      900, {{root, true, 400}}, {{{{"move", 4}, root, 500, 7, 6}, 2, 100}}, {{root, -4, 9}}};
  return letter;
}

TEST_CASE("a letter arrives as it was sent, on small and large boards", "[cluster]") {
  const Board board = GENERATE(Board(4, 4), Board(10, 10));
  const SolvingLetter heard = SolvingLetter::decode(full_letter(board).encode(), board);
  CHECK(heard.is_last);
  CHECK(heard.positions == full_letter(board).positions);
  REQUIRE(heard.answers.size() == 1);
  const auto& [thread, answer] = heard.answers[0];
  CHECK(thread == 5);
  CHECK(answer.value.bounds == Bounds{-2, 7});
  CHECK(answer.line == Moves{3, 0, 1});
  CHECK(answer.nodes == std::uint64_t{1} << 40);
  CHECK(heard.news.nodes == 900);
  CHECK(heard.news.results.at(0).reached);
  CHECK(heard.news.places.at(0).open.parent == checkpoint::Test{"root", -3});
  CHECK(heard.news.places.at(0).new_nodes == 100);
  CHECK(heard.news.goals.at(0).upper == 9);
}

TEST_CASE("a letter that is cut short is refused", "[cluster]") {
  const std::string bytes = full_letter({}).encode();
  for (std::size_t size = 0; size < bytes.size(); ++size)
    CHECK_THROWS_AS(SolvingLetter::decode(bytes.substr(0, size), {}), FormatError);
}

TEST_CASE("a process that no launcher has started works alone", "[cluster]") {
  const Ranks ranks = meet_for_book({{Position(Board(5, 4)), 6}}, false);
  CHECK(ranks.rank == 0);
  CHECK(ranks.size == 1);
}

}  // namespace
}  // namespace fourfold::core
