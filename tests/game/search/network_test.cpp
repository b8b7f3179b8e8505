#include "game/search/kernel/prelude.hpp"

#include "plumbing/system/simd/portable.hpp"
// The order matters: what follows is compiled for that instruction set.
#include "game/search/kernel/evaluate.hpp"
#include "game/search/quiet_game.hpp"
#include "game/search/solver.hpp"
#include "testing.hpp"

namespace fourfold::core::portable {
namespace {

template <int WordBits>
std::vector<int> patterns_of(const Position& position, int target) {
  const Geometry<Fixed<WordBits, 4>> shape(position.board());
  const auto node = node_of(shape, position);
  const Patterns patterns(shape, node, target);
  std::vector<int> numbers(patterns.counts().begin(), patterns.counts().end());
  for (const auto& line : patterns.lines()) numbers.push_back(line.pattern);
  for (auto left = patterns.empty(); !is_empty(left); left = without_lowest(left))
    numbers.push_back(patterns.of_cell(first_cell(left)));
  return numbers;
}

TEST_CASE("every board has only patterns that the network knows, in either word size", "[search]") {
  for (const Board board : {Board(4, 4), Board(7, 6), Board(4, 15), Board(12, 4), Board(8, 7),
                            Board(4, 31), Board(25, 4), Board(16, 7)}) {
    for (int stones = 0; stones < board.cells() - 5; stones += 7) {
      const Position position(board, quiet_game(board, stones, stones));
      for (const int target : {1, 0, board.cells() / 2, -board.cells() / 2}) {
        const std::vector<int> patterns = patterns_of<128>(position, target);
        REQUIRE(std::ranges::max(patterns) < static_cast<int>(Network::kPatterns));
        if (board.bits() <= 64) REQUIRE(patterns == patterns_of<64>(position, target));
      }
    }
  }
}

TEST_CASE("the network mostly knows who wins, also on a board that it has not learnt", "[search]") {
  for (const Board board : {Board(7, 6), Board(5, 7)}) {
    const Geometry<Fixed<64, 4>> shape(board);
    Solver solver({.board = board});
    std::array<int, 2> seen{};
    std::array<int, 2> right{};
    for (int seed = 0; seed < 200; ++seed) {
      const Position position(board, quiet_game(board, board.cells() - 22 + seed % 2, seed));
      const auto node = node_of(shape, position);
      const int wins = static_cast<int>(solver.score(position, {.weak = true}) > 0);
      ++seen[wins];
      right[wins] += static_cast<int>(
          (evaluate(trained_network(), shape, Patterns(shape, node, 1)) > 0) == (wins == 1));
    }
    for (const int wins : {0, 1}) CHECK(3 * right[wins] > 2 * seen[wins]);
  }
}

}  // namespace
}  // namespace fourfold::core::portable
