// What needs no launcher. tests/tools/test_cluster.py runs real ranks.

#include "long_solve/ranks/solving_ranks.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

RankMessage full_message(Board board) {
  const checkpoint::Test root{"root", -3};
  const Answer answer{.value = {{-2, 7}}, .line = Moves{3, 0, 1}, .nodes = std::uint64_t{1} << 40};
  return {
      true,
      {std::nullopt, played("1223", board)},
      {answer, std::nullopt},
      {900, {{root, true, 400}}, {{{{"move", 4}, root, 500, 7, 6}, 2, 100}}, {{root, {-4, 9}}}}};
}

TEST_CASE("a message arrives as it was sent, for any size and length of line", "[ranks]") {
  const Board board = GENERATE(Board(4, 4), Board(10, 10), Board(7, 6, 5));
  const RankMessage heard = decode_message<RankMessage>(encode_message(full_message(board)));
  CHECK(heard.is_last);
  CHECK(heard.positions == full_message(board).positions);
  CHECK(heard.positions.at(1).value().board() == board);
  CHECK(!heard.answers.at(1));
  const Answer answer = heard.answers.at(0).value();
  CHECK(answer.value.bounds == Bounds{-2, 7});
  CHECK(answer.line == Moves{3, 0, 1});
  CHECK(answer.nodes == std::uint64_t{1} << 40);
  CHECK(heard.update.nodes == 900);
  CHECK(heard.update.results.at(0).reached);
  CHECK(heard.update.places.at(0).open.parent == checkpoint::Test{"root", -3});
  CHECK(heard.update.places.at(0).new_nodes == 100);
  CHECK(heard.update.goals.at(0).bounds == Bounds{-4, 9});
}

TEST_CASE("a message that is cut short is refused", "[ranks]") {
  const std::string bytes = encode_message(full_message({}));
  for (std::size_t size = 0; size < bytes.size(); ++size)
    CHECK_THROWS_AS(decode_message<RankMessage>(bytes.substr(0, size)), FormatError);
}

}  // namespace
}  // namespace fourfold::core
