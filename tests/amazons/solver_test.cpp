#include "amazons/exact/solver.hpp"

#include "amazons/batch/plain_solver.hpp"
#include "amazons/eval/areas.hpp"
#include "amazons/exact/scout.hpp"
#include "amazons/notation/grid.hpp"
#include "plumbing/base/random.hpp"
#include "plumbing/jobs/parallel.hpp"
#include "plumbing/system/machine.hpp"
#include "testing.hpp"

namespace fourfold::core::amazons {
namespace {

const Limits kNoLimits;

/// A small board with one to four queens a side. Its many arrows make territories, dead ends,
/// blockers and zugzwangs common.
State crowded(Random& random, int most_empty) {
  const Size size(random.between(3, 6), random.between(3, 5));
  Squares arrows = size.squares();
  const auto take = [&](int wanted) {
    Squares taken = 0;
    while (count(taken) < std::min(wanted, count(arrows)))
      taken |= arrows & only(static_cast<int>(random.below(kSquares)));
    arrows ^= taken;
    return taken;
  };
  const Squares white = take(random.between(1, 4));
  const Squares black = take(random.between(1, 4));
  take(random.between(2, most_empty));
  return {size, white, black, arrows, static_cast<Colour>(random.below(2))};
}

/// One of the eight images on a 10x10 board, and so mostly beyond the first machine word.
State mirrored(const State& state, int symmetry) {
  const auto image = [&](Squares squares) {
    Squares moved = 0;
    for (const Square square : each(squares)) {
      const int row = (symmetry & 1) != 0 ? 9 - row_of(square) : row_of(square);
      const int column = (symmetry & 2) != 0 ? 9 - column_of(square) : column_of(square);
      moved |= only((symmetry & 4) != 0 ? square_at(column, row) : square_at(row, column));
    }
    return moved;
  };
  const Squares white = image(state.queens(kWhite));
  const Squares black = image(state.queens(kBlack));
  return {Size(), white, black, kAllSquares ^ white ^ black ^ image(state.empty()), state.mover()};
}

Bitboards<> with_spare(const State& state, int spare) {
  return {state.board().mover, state.board().waiter, state.empty(), spare};
}

State from_line(std::string_view text) {
  const LineGrid grid = parse_line_grid(text).value();
  return state_of_grid(grid.rows, grid.mover, kWhite);
}

TEST_CASE("each bound holds, for any number of spare moves", "[amazons][slow]") {
  Random random(1);
  Allowance allowance(kNoLimits);
  int tight = 0;
  for (int round = 0; round < 600; ++round) {
    const State state = crowded(random, 7);
    INFO(format_line_grid(state));
    const auto [mover, waiter, empty, no_spare] = state.board();
    const auto lead = [&, open = empty](Squares queens, Squares others, bool moves_first) {
      const Squares shared = range_of(others, open);
      return sure_lead(queens, shared, open ^ shared, moves_first);
    };
    PlainSolver plain(64 * kMiB);
    REQUIRE(plain.wins(with_spare(state, 1 - lead(mover, waiter, true)), allowance));
    REQUIRE(!plain.wins(with_spare(state, lead(waiter, mover, false)), allowance));
    if (plain.wins(with_spare(state, lead(waiter, mover, false) + 1), allowance)) ++tight;
  }
  CHECK(tight > 100);
}

TEST_CASE("a win at once is a win, whatever moves won before", "[amazons]") {
  Random random(3);
  Allowance allowance(kNoLimits);
  Killers killers;
  int by_a_move = 0;
  for (int round = 0; round < 600; ++round) {
    const State state = mirrored(crowded(random, 7), round % 3 == 0 ? 3 : 0);
    const Bitboards<> test = board_to_solve(state, random.between(-2, 2));
    INFO(format_line_grid(state) << " with " << test.spare);
    Killers none;
    const bool wins = Scout().wins_at_once(test, none);
    for (const InstructionSet set : supported_instruction_sets())
      REQUIRE(Scout(Evaluator(trained_networks(), set)).wins_at_once(test, killers) == wins);
    if (wins) REQUIRE(PlainSolver(64 * kMiB).wins(with_spare(state, test.spare), allowance));
    by_a_move += static_cast<int>(none.added);
  }
  CHECK(by_a_move > 30);
}

TEST_CASE("a move that won elsewhere does not leap over a stone", "[amazons]") {
  Killers killers;
  REQUIRE(Scout().wins_at_once(board_to_solve(from_line("W...B:white"), -1), killers));
  REQUIRE(killers.added == 1);
  for (const char* blocked : {"Wx..B:white", "W.x.B:white", "xW.xB:black", "B...W:black"})
    CHECK(Scout().wins_at_once(board_to_solve(from_line(blocked), -1), killers) ==
          (std::string_view(blocked) == "B...W:black"));
}

TEST_CASE("prospects are the same in either half of the board, and on each instruction set",
          "[amazons]") {
  Random random(4);
  const auto ranks = [](const State& state, int spare, InstructionSet set) {
    const Bitboards<> test = board_to_solve(state, spare);
    std::vector<Candidate> moves;
    Scout::list(test, moves);
    REQUIRE(moves.size() == state.legal_moves().size());
    Scout(Evaluator(trained_networks(), set)).rank(test, moves);
    return moves;
  };
  for (int round = 0; round < 100; ++round) {
    const State state = crowded(random, 12);
    const int spare = random.between(-2, 2);
    const auto expected = ranks(mirrored(state, 0), spare, InstructionSet::kPortable);
    for (const InstructionSet set : supported_instruction_sets()) {
      const auto found = ranks(mirrored(state, round % 2), spare, set);
      for (std::size_t move = 0; move < expected.size(); ++move)
        REQUIRE(std::abs(found[move].rank - expected[move].rank) < 0.01);
    }
  }
}

TEST_CASE("the solver agrees with the plain one, under all symmetries", "[amazons]") {
  Random random(2);
  Allowance allowance(kNoLimits);
  Solver solver(1, 8 * kMiB);
  const Networks ignorant{};
  Solver cramped(1, 0, {}, Evaluator(ignorant));
  for (int round = 0; round < 400; ++round) {
    const State state = crowded(random, 8);
    const int spare = random.between(-2, 2) * (round % 2);
    INFO(format_line_grid(state) << " with " << spare);
    PlainSolver plain(64 * kMiB);
    const bool expected = plain.wins(with_spare(state, spare), allowance);
    REQUIRE(cramped.wins(board_to_solve(state, spare), allowance) == expected);
    for (int symmetry = 0; symmetry < 8; ++symmetry)
      REQUIRE(solver.wins(board_to_solve(mirrored(state, symmetry), spare), allowance) == expected);
    const auto move = solver.winning_move(state, spare, allowance);
    REQUIRE((spare > 0 || move.has_value() == expected));
    if (move)
      REQUIRE((state.objection_to(*move).empty() &&
               !plain.wins(with_spare(state.after(*move), -spare), allowance)));
  }
}

TEST_CASE("a defective territory, a zugzwang, a blocker and mirror images", "[amazons]") {
  Allowance allowance(kNoLimits);
  Solver solver(1, kMiB);
  const auto spare_needed = [&](std::string_view text) {
    int spare = -10;
    while (!solver.wins(board_to_solve(from_line(text), spare), allowance)) ++spare;
    PlainSolver plain(64 * kMiB);
    CHECK((plain.wins(with_spare(from_line(text), spare), allowance) &&
           !plain.wins(with_spare(from_line(text), spare - 1), allowance)));
    return spare;
  };
  // White has two squares, but only one move.
  CHECK(spare_needed(".x.xB/xWxxx:white") == 0);
  // White can use both only by way of the square above it, and that lets Black in.
  CHECK(spare_needed(".x.x/xWxx/xBxx:white") == 0);
  CHECK(spare_needed("...WB:white") == -2);
  for (const char* symmetric :
       {"W..W/.xx./B..B:white", "W.x.B/.x.x./W.x.B:black", ".W./B.B/.W.:white"})
    spare_needed(symmetric);
}

TEST_CASE("threads that share one position get the published outcome", "[amazons]") {
  for (const auto& [size, expected] :
       {std::pair{Size(4), false}, {Size(5, 4), true}, {Size(5), true}}) {
    Solver solver(3, 16 * kMiB);
    Allowance allowance(kNoLimits);
    std::optional<bool> wins;
    for_each_index(
        "", 1, 3, ignore_progress,
        [&, start = State(size)](std::size_t, const ThreadContext& /*context*/) {
          wins = solver.wins(board_to_solve(start, 0), allowance);
        },
        [&](const ThreadContext& context) { return solver.help(context.heartbeat); });
    CHECK(wins == expected);
  }
}

}  // namespace
}  // namespace fourfold::core::amazons
