#include "amazons/plain_board.hpp"
#include "amazons/search/engine.hpp"
#include "plumbing/system/machine.hpp"
#include "testing.hpp"

namespace fourfold::core::amazons {
namespace {

Value minimax(const Evaluator& evaluator, const State& state, int depth) {
  if (depth == 0 || state.is_over()) return evaluator.evaluate(state.board());
  Value best = -1000;
  for (const Move move : state.legal_moves())
    best = std::max(best, -minimax(evaluator, state.after(move), depth - 1));
  return best;
}

bool is_won(const State& state) {
  const std::vector<Move> moves = state.legal_moves();
  return std::any_of(moves.begin(), moves.end(),
                     [&](Move move) { return !is_won(state.after(move)); });
}

bool is_legal(State state, const std::vector<Move>& line) {
  for (const Move move : line) {
    if (!state.objection_to(move).empty()) return false;
    state = state.after(move);
  }
  return true;
}

/// A few empty squares and the queens, scattered over a board of arrows.
State scattered(int size, int empty, Random& random) {
  Squares arrows = rectangle(size, size);
  const auto take = [&](int wanted) {
    Squares taken = 0;
    while (count(taken) < wanted) taken |= arrows & only(static_cast<int>(random.below(kSquares)));
    arrows ^= taken;
    return taken;
  };
  const Squares white = take(4);
  const Squares black = take(4);
  take(empty);
  return {size, white, black, arrows, static_cast<Colour>(random.below(2))};
}

/// A thin, branching cave with one or two of White's queens in it, which is often hard to fill.
State corridors(int empty, Random& random) {
  const auto any_of = [&](Squares squares) {
    Squares one = 0;
    while (one == 0) one = squares & only(static_cast<int>(random.below(kSquares)));
    return one;
  };
  const int inside = random.between(1, 2);
  Squares cave = only(square_at(3, 4));
  for (int tries = 0; count(cave) < empty + inside; ++tries) {
    const Squares next = any_of(around(cave) & ~cave & rectangle(7, 10));
    if (count(around(next) & cave) == 1 || tries % 8 == 0) cave |= next;
  }
  Squares white = 0;
  while (count(white) < inside) white |= any_of(cave);
  white |= rectangle(1, kQueensPerSide - inside) << square_at(9, 0);
  const Squares black = rectangle(1, kQueensPerSide) << square_at(9, 6);
  return {10, white, black, kAllSquares & ~(cave | white | black), kWhite};
}

TEST_CASE("full-width alpha-beta has the value of plain minimax", "[amazons][slow]") {
  const Evaluator evaluator;
  for (const int threads : {1, 3}) {
    const SearchSetup setup{evaluator, Method::kFullWidth, threads};
    MoveTable table(kMiB);
    Random random(threads);
    for (int round = 0; round < 40; ++round) {
      const State state = scattered(5, 7, random);
      if (state.is_over()) continue;
      const int depth = 1 + round % 4;
      INFO(draw_board(state) << depth);
      const Analysis analysis = alpha_beta(state, {.depth = depth}, setup, table);
      CHECK(analysis.depth == depth);
      CHECK(std::abs(analysis.value - minimax(evaluator, state, depth)) < 0.01);
      CHECK(std::abs(analysis.value +
                     minimax(evaluator, state.after(analysis.line[0]), depth - 1)) < 0.01);
    }
  }
}

TEST_CASE("territories are filled as well as trying everything does", "[amazons]") {
  Random random(4);
  int defective = 0;
  OutcomeTable roomy(kMiB);
  OutcomeTable cramped(0);
  for (int round = 0; round < 150; ++round) {
    const State state = corridors(3 + round % 5, random);
    INFO(draw_board(state));
    const Squares queens = state.queens(kWhite);
    const Bitboards<> region{queens, 0, range_of(queens, state.empty())};
    Allowance allowance({});
    // What a table keeps from other territories, or forgets, must not matter.
    const Filling filling = fill(region, round % 2 == 0 ? roomy : cramped, allowance);
    CHECK(moves_in(region, roomy, allowance) == std::ssize(filling.moves));
    CHECK(filling.is_longest);
    CHECK(std::ssize(filling.moves) == PlainBoard(state).most_moves('W'));
    State filled = state;
    for (const Move move : filling.moves) {
      filled = filled.with_mover(kWhite);
      REQUIRE(filled.objection_to(move).empty());
      filled = filled.after(move);
    }
    defective += std::ssize(filling.moves) < count(region.empty) ? 1 : 0;
  }
  CHECK(defective > 10);
}

TEST_CASE("a separated game is counted out exactly", "[amazons][slow]") {
  Random random(5);
  Engine engine;
  for (int counted = 0; counted < 30;) {
    const State state = scattered(8, 12, random);
    if (contested_squares(state) != 0) continue;
    ++counted;
    INFO(draw_board(state));
    PlainBoard board(state);
    const int lead = board.most_moves(letter_of(state.mover())) -
                     board.most_moves(letter_of(opponent_of(state.mover())));
    const Analysis analysis = engine.analyse(state, {});
    CHECK(analysis.is_exact);
    CHECK(analysis.value == static_cast<Value>(lead) - kTieBreak);
    CHECK(is_legal(state, analysis.line));
  }
}

TEST_CASE("small endings are solved", "[amazons]") {
  Random random(6);
  Engine engine;
  for (int round = 0; round < 300; ++round) {
    const State state = scattered(4 + round % 3, 4 + round % 3, random);
    INFO(draw_board(state));
    const Analysis analysis = engine.analyse(state, {});
    const bool won = is_won(state);
    CHECK(analysis.is_exact);
    CHECK((analysis.value > 0) == won);
    if (won) CHECK(!is_won(state.after(analysis.line[0])));
  }
}

TEST_CASE("each search beats random moves", "[amazons]") {
  for (const Method method : {Method::kTreeSearch, Method::kAlphaBeta}) {
    Random random(7);
    Engine engine({.method = method});
    for (const Colour ours : {kWhite, kBlack}) {
      State state(8);
      while (!state.is_over()) {
        state = state.after(state.mover() == ours ? engine.analyse(state, {.nodes = 5000}).line[0]
                                                  : random_move(state, random));
      }
      CHECK(state.mover() != ours);
      CHECK(count(flood(state.queens(ours), state.empty())) > 15);
    }
  }
}

TEST_CASE("any limits, threads and memory give a legal line", "[amazons]") {
  const std::vector<State> states = random_states(1, 7);
  for (const Method method : {Method::kTreeSearch, Method::kAlphaBeta}) {
    for (const SearchSetup& setup :
         {SearchSetup{.method = method}, SearchSetup{Evaluator(), method, 3, 1}}) {
      Engine engine(setup);
      for (std::size_t index = 0; index < states.size(); index += 3) {
        INFO(draw_board(states[index]));
        const Analysis analysis = engine.analyse(
            states[index], index % 2 == 0 ? Limits{.seconds = 1e-9} : Limits{.nodes = 30000});
        CHECK(analysis.line.empty() == states[index].is_over());
        CHECK(is_legal(states[index], analysis.line));
      }
    }
  }
}

TEST_CASE("the heartbeat ends an endless search on all threads", "[amazons]") {
  for (const Method method : {Method::kTreeSearch, Method::kAlphaBeta}) {
    Engine engine({.method = method, .threads = 2});
    int beats = 0;
    const Limits limits{.heartbeat = [&] {
      if (++beats == 5) throw InputError("enough");
    }};
    CHECK(complaint<InputError>([&] { engine.analyse(State(), limits); }) == "enough");
  }
}

}  // namespace
}  // namespace fourfold::core::amazons
