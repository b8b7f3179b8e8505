#include "game/search/kernel/prelude.hpp"

#include "plumbing/system/simd/portable.hpp"
// The order matters: what follows is compiled for that instruction set.
#include "game/connect4/sampler.hpp"
#include "game/notation/boards.hpp"
#include "game/search/kernel/delay_finder.hpp"
#include "game/search/kernel/freeze.hpp"
#include "game/search/quiet_game.hpp"
#include "game/search/solver.hpp"
#include "testing.hpp"

namespace fourfold::core::portable {
namespace {

using Word = Wide<std::uint64_t>;
using Shape = Geometry<Fixed<128>>;

const std::vector<Board> kOddAndEvenSizes{{5, 4},    {5, 5},    {6, 5},   {7, 6},    {6, 7},
                                          {4, 9},    {9, 5},    {10, 6},  {5, 4, 3}, {5, 5, 3},
                                          {7, 6, 5}, {7, 7, 5}, {9, 7, 6}};

/// A plan that keeps to the rule's form, and is otherwise drawn at random.
DelayPlan<Word> random_plan(const Shape& shape, const Node<Word>& node, Random& random) {
  const Word playable = shape.playable(node.occupied);
  DelayPlan<Word> plan{};
  const int odds = random.between(3, 9);
  for (Word left = shape.cells() & ~node.occupied & ~playable; !is_empty(left);
       left = without_lowest(left)) {
    if (is_empty(lowest(left) >> 1 & plan.claims) && random.between(0, 9) < odds)
      plan.claims = plan.claims | lowest(left);
  }
  Word first{};
  for (Word left = playable & ~plan.triggers(); !is_empty(left); left = without_lowest(left)) {
    if (random.below(3) == 0) continue;
    if (!is_empty(first)) {
      plan.paired = plan.paired | first | lowest(left);
      plan.paired_lines = plan.paired_lines | shape.lines_touching_twice(first | lowest(left));
    }
    first = is_empty(first) ? lowest(left) : Word{};
  }
  return plan;
}

/// Holds a bound against the plain search, in a position and in others that meet the premises.
/// Returns how many did.
int check_bound(Solver& plain, Position position, const Premises<Word>& premises, int bound,
                Random& random) {
  const Shape shape(position.board());
  int met = 0;
  Position other = position;
  for (int attempt = 0; attempt < 8; ++attempt, other = reshuffled(position, random)) {
    if (other.is_over() || other.board().has_line(other.mover()) ||
        !PremiseRules(shape).hold(premises, to_word<Word>(other.waiter()), Word{}))
      continue;
    position = other;
    ++met;
    Budget budget;
    if (plain.test(other, bound + 1, budget).upper > bound)
      FAIL(other.board().name() << " " << format_flat(other) << " scores more than " << bound);
  }
  return met;
}

TEST_CASE("no position that meets the premises of a plan scores more than the delay rule says",
          "[search]") {
  Random random(1);
  for (const Board board : kOddAndEvenSizes) {
    const Shape shape(board);
    Solver plain({.board = board, .shortcuts = Shortcuts::none()});
    int drawn = 0;
    int found = 0;
    for (int seed = 0; seed < 60; ++seed) {
      const Position position(board, quiet_game(board, board.cells() - 7 - seed % 12, seed));
      const Node<Word> node = node_of(shape, position);
      const DelayRule rule(shape, node);
      for (int attempt = 0; attempt < 30; ++attempt) {
        const auto plan = random_plan(shape, node, random);
        drawn += check_bound(plain, position, rule.premises(plan), rule.bound(plan), random);
      }
      for (int target = 1; is_open(shape, node, target); ++target) {
        DelayFinder finder(shape, node, target);
        if (!finder.find()) continue;
        REQUIRE(finder.bound < target);
        found += check_bound(plain, position, finder.premises, finder.bound, random);
      }
    }
    INFO(board.name());
    CHECK(drawn > 200);
    CHECK(found > (board.line_length() == 3 ? 10 : 100));
  }
}

/// Whether the mover reaches `target`, by the rules alone. Neutral stones are in `occupied` only.
// NOLINTNEXTLINE(misc-no-recursion)
bool reaches(Board board, Bits mover, Bits waiter, Bits occupied, int target) {
  const int stones = count_bits(occupied);
  if (stones == board.cells()) return target <= 0;
  if (win_score(board, stones) < target) return false;
  const Bits playable = (occupied + board.bottom_row()) & board.all_cells();
  if ((board.completing_cells(mover) & playable) != 0) return true;
  for (Bits left = playable; left != 0; left &= left - 1) {
    const Bits cell = left & -left;
    if (!reaches(board, waiter, mover | cell, occupied | cell, 1 - target)) return true;
  }
  return false;
}

// No long game of three in a row is quiet, but its short wins are within reach of the rules alone.
TEST_CASE("three in a row on large boards scores as the rules alone say", "[search]") {
  for (const Board board : {Board(7, 6, 3), Board(7, 7, 3), Board(9, 7, 3), Board(7, 10, 3)}) {
    Solver solver({.board = board});
    Sampler sampler(board, {2, 12}, 1);
    for (int count = 0; count < 50; ++count) {
      const Position now(board, sampler.next().value());
      const int score = solver.score(now);
      if (plies_left(now, score) > 11) continue;
      INFO(board.name() << " " << format_flat(now));
      CHECK(reaches(board, now.mover(), now.waiter(), now.occupied(), score));
      CHECK(!reaches(board, now.mover(), now.waiter(), now.occupied(), score + 1));
    }
  }
}

TEST_CASE("a mover that fails with any columns frozen fails in the real game", "[search]") {
  Random random(2);
  for (const Board board : kOddAndEvenSizes) {
    const Shape shape(board);
    Solver plain({.board = board, .shortcuts = Shortcuts::none()});
    std::array<int, 2> failures{};  // By whether the number of empty cells is odd.
    for (int seed = 0; seed < 200; ++seed) {
      const Position position(board, quiet_game(board, board.cells() - 8 - seed % 6, seed));
      const int score = plain.score(position);
      for (int attempt = 0; attempt < 12; ++attempt) {
        const Word columns = shape.columns()[random.between(0, board.width() - 1)] |
                             shape.columns()[random.between(0, board.width() - 1)];
        const int target = random.between(-1, 2);
        const auto frozen = freeze(shape, node_of(shape, position), target, columns);
        if (!frozen || reaches(board, to_integer(frozen->mover), to_integer(frozen->waiter()),
                               to_integer(frozen->occupied), target))
          continue;
        ++failures[position.empty_cells() % 2];
        if (score >= target)
          FAIL(board.name() << " " << format_flat(position) << " reaches " << target);
      }
    }
    INFO(board.name());
    CHECK(std::ranges::min(failures) > 0);
  }
}

}  // namespace
}  // namespace fourfold::core::portable
