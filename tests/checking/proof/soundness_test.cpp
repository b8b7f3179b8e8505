// The checker against the plain search, which has no pairings and no premises.

#include <functional>

#include "checking/verify/strategy_finder.hpp"
#include "game/connect4/sampler.hpp"
#include "game/search/quiet_game.hpp"
#include "plumbing/base/random.hpp"
#include "testing.hpp"

namespace fourfold::core::proof {
namespace {

using Set = BitSet<2>;
using Earlier = EarlierSteps<Set>;

/// A board, and the true answer to what its steps claim.
class Referee {
 public:
  explicit Referee(Board board)
      : grid({board.width(), board.height(), board.line_length()}),
        solver({.board = board, .memory = 4 * kMiB}),
        plain_({.board = board, .memory = 4 * kMiB, .shortcuts = Shortcuts::none()}) {}

  /// With the opponent to move.
  bool reaches(const State<Set>& now, int target) {
    return reaches(now.prover.once & grid.cells, now.opponent.once & grid.cells, target);
  }

  /// Also in other positions that meet the premises, found by changing the colours of stones.
  bool reaches_under(const State<Set>& now, const Set& premises, int target) {
    Set prover = now.prover.once & grid.cells;
    const Set occupied = prover | (now.opponent.once & grid.cells);
    std::vector<int> cells;
    for (const int cell : occupied) cells.push_back(cell);
    bool holds = reaches(now, target);
    for (int change = 0; change < 12 && holds && !cells.empty(); ++change) {
      Set changed = prover;
      changed.remove(cells[random.below(cells.size())]);
      if (change % 3 == 0) changed.add(cells[random.below(cells.size())]);
      Set touched;
      for (const int cell : changed) touched |= grid.touched_by[cell];
      if (changed == prover || !(premises - touched).empty() || has_line(changed) ||
          has_line(occupied - changed)) {
        continue;
      }
      prover = changed;
      ++other_positions;
      holds = reaches(prover, occupied - prover, target);
    }
    return holds;
  }

  [[nodiscard]] Claim claim(const Moves& moves, int error) {
    const int score = plain_.score(Position(board(), moves));
    return {grid, stones_of_game(moves), score + error};
  }

  Grid<Set> grid;
  Solver solver;
  Random random{1};
  int other_positions = 0;

 private:
  [[nodiscard]] Board board() const { return solver.options().board; }
  [[nodiscard]] Bits bits(const Set& cells) const {
    Bits bits = 0;
    for (const int cell : cells) bits |= board().cell(cell / grid.height, cell % grid.height);
    return bits;
  }
  [[nodiscard]] bool has_line(const Set& cells) const { return board().has_line(bits(cells)); }
  bool reaches(const Set& prover, const Set& opponent, int target) {
    Budget unlimited;
    const Position position(board(), bits(opponent), bits(prover | opponent));
    return plain_.test(position, 1 - target, unlimited).upper <= -target;
  }

  Solver plain_;
};

/// The usual strategy, with hooks.
struct Watched final : StrategyFinder<Set> {
  using StrategyFinder::StrategyFinder;

  int move(const State<Set>& now, const Earlier& earlier) override {
    const auto cell = other_move(now, earlier);
    return cell ? *cell / now.grid->height : StrategyFinder::move(now, earlier);
  }
  Step step(const State<Set>& now, const Earlier& earlier) override {
    Step step = StrategyFinder::step(now, earlier);
    change_step(now, earlier, step);
    return step;
  }
  std::vector<Pair> pairs() override {
    return other_pairs.empty() ? StrategyFinder::pairs() : other_pairs;
  }
  void accepted(const State<Set>& now, const Set& premises) override { on_accepted(now, premises); }

  std::function<std::optional<int>(const State<Set>&, const Earlier&)> other_move =
      [](const State<Set>&, const Earlier&) { return std::nullopt; };
  std::function<void(const State<Set>&, const Earlier&, Step&)> change_step =
      [](const State<Set>&, const Earlier&, Step&) {};
  std::vector<Pair> other_pairs;
  std::function<void(const State<Set>&, const Set&)> on_accepted = [](const State<Set>&,
                                                                      const Set&) {};
};

/// The cause of the refutation, or "nothing was thrown".
std::string play(Referee& referee, const Claim& claim, Side side,
                 const std::function<void(Watched&)>& set_hooks) {
  const ThreadContext context;
  Watched strategy(referee.grid, claim.target(side), referee.solver, kMiB, context,
                   [](unsigned) {});
  set_hooks(strategy);
  return complaint<Refutation>(
      [&] { Checker<Set>(referee.grid, claim, side, strategy, SIZE_MAX).run(); });
}

constexpr const char* kAccepted = "nothing was thrown";

/// In a long random game of three in a row, somebody can nearly always win at once.
Moves next_game(Sampler& sampler, Board board, int round) {
  return board.line_length() == 3 ? quiet_game(board, board.cells() - 5 - round % 12, round)
                                  : sampler.next().value();
}

TEST_CASE("each accepted step is true wherever its premises hold", "[proof]") {
  for (const Board board : {Board(4, 4), Board(5, 4), Board(4, 5), Board(5, 5), Board(6, 4),
                            Board(5, 5, 3), Board(7, 6, 5), Board(7, 7, 6)}) {
    Referee referee(board);
    Sampler sampler(board, {board.cells() - 16, board.cells() - 8}, 3);
    for (int round = 0; round < 12; ++round) {
      const Claim claim = referee.claim(next_game(sampler, board, round), 0);
      INFO(board.name() << ' ' << format_moves(claim.columns(), board));
      for (const Side side : {Side::kMover, Side::kWaiter}) {
        int false_steps = 0;
        CHECK(play(referee, claim, side, [&](Watched& strategy) {
                strategy.on_accepted = [&](const State<Set>& now, const Set& premises) {
                  if (!referee.reaches_under(now, premises, claim.target(side))) ++false_steps;
                };
              }) == kAccepted);
        CHECK(false_steps == 0);
      }
    }
    INFO(board.name());
    CHECK(referee.other_positions > (board.line_length() == 3 ? 0 : 100));
  }
}

/// The prover has just moved.
State<Set> state_after(const Moves& moves, const Grid<Set>& grid) {
  State<Set> now(grid);
  for (const auto& [column, owner] : stones_of_game(moves))
    now.play((now.playable & grid.columns[column]).first(), owner == Side::kWaiter);
  return now;
}

TEST_CASE("whatever the pairs, a pairing is accepted only for what it achieves", "[proof]") {
  int wins = 0;
  for (const Board board : {Board(5, 4), Board(5, 5), Board(4, 7), Board(7, 6), Board(5, 4, 3),
                            Board(7, 6, 5), Board(7, 7, 6)}) {
    Referee referee(board);
    Sampler sampler(board, {board.cells() - 14, board.cells() - 2}, 4, true);
    for (int round = 0; round < 500; ++round) {
      const Moves moves = sampler.next().value();
      const State<Set> now = state_after(moves, referee.grid);
      for (int attempt = 0; attempt < 8; ++attempt) {
        Set uppers;
        for (int cell = board.cells() - 1; cell > 0; --cell) {
          if (cell % board.height() != 0 && referee.random.below(6) != 0) uppers.add(cell--);
        }
        int target = 8;
        while (target >= 0 && !premises_of_pairing(now, uppers, target)) --target;
        if (target < 0) continue;
        wins += target > 1 ? 1 : 0;
        INFO(board.name() << ' ' << format_moves(moves, board) << " gets " << target);
        CHECK(referee.reaches_under(now, *premises_of_pairing(now, uppers, target), target));
      }
    }
  }
  CHECK(wins > 20);
}

/// A delay's plan of the right form, drawn at random.
std::vector<Pair> random_plan(const State<Set>& now, Random& random) {
  const Set empty = now.grid->cells - now.prover.once - now.opponent.once;
  const int odds = random.between(2, 9);
  std::vector<Pair> plan;
  Set singles = now.playable;
  for (const int cell : empty - now.playable) {
    if ((!plan.empty() && plan.back().upper == cell - 1) || random.between(0, 9) > odds) continue;
    plan.push_back({cell - 1, cell});
    singles.remove(cell - 1);
  }
  int left = -1;
  for (const int cell : singles) {
    if (random.below(3) == 0) continue;
    if (left >= 0) plan.push_back({left, cell});
    left = left >= 0 ? -1 : cell;
  }
  return plan;
}

TEST_CASE("whatever the plan, a delay is accepted only for what it achieves", "[proof]") {
  for (const Board board : {Board(5, 4), Board(5, 5), Board(4, 7), Board(6, 5), Board(7, 6),
                            Board(5, 5, 3), Board(7, 6, 5), Board(7, 7, 6)}) {
    Referee referee(board);
    Random& random = referee.random;
    Sampler sampler(board, {board.cells() - 16, board.cells() - 3}, 6, true);
    int draws = 0;
    int losses = 0;
    int found = 0;
    for (int round = 0; round < 150; ++round) {
      const Moves moves = next_game(sampler, board, round);
      const State<Set> now = state_after(moves, referee.grid);
      INFO(board.name() << ' ' << format_moves(moves, board));
      const auto check_plan = [&](const std::vector<Pair>& plan) {
        for (int target = 1; target > -now.win_score(0); --target) {
          const auto premises = premises_of_delay(now, plan, target);
          if (!premises) continue;
          ++(target == 0 ? draws : losses);
          CHECK(referee.reaches_under(now, *premises, target));
          break;
        }
      };
      for (int attempt = 0; attempt < 6; ++attempt) check_plan(random_plan(now, random));

      for (int score = 1; score < now.win_score(0) && now.winning_moves(false).empty(); ++score) {
        auto plan = find_delay_plan(Position(board, moves), score);
        if (!plan) continue;
        ++found;
        CHECK(premises_of_delay(now, *plan, 1 - score));
        check_plan(*plan);
        for (Pair& pair : *plan) {
          const int shift = random.between(-2, 2);
          const Pair old =
              std::exchange(pair, {pair.lower + shift, pair.upper + shift + random.between(0, 1)});
          check_plan(*plan);
          pair = old;
        }
        break;
      }
    }
    INFO(board.name());
    CHECK(std::min({draws, losses, found}) > (board.line_length() == 3 ? 0 : 20));
  }
}

TEST_CASE("a delay with a malformed plan does not hold", "[proof]") {
  const Grid<Set> grid({4, 4});
  const State<Set> now = state_after({0, 0, 3}, grid);
  // This plan stops every line without the last column, whose empty cells are 13 to 15.
  const std::vector<Pair> plan{{2, 3}, {5, 6}, {8, 9}, {10, 11}};
  const auto holds_with = [&](Pair pair) {
    std::vector<Pair> longer = plan;
    longer.push_back(pair);
    return premises_of_delay(now, longer, -grid.cells.size()).has_value();
  };
  REQUIRE(holds_with({14, 15}));
  for (const Pair pair : {Pair{13, 13},
                          {14, 13},
                          {13, 15},
                          {12, 13},
                          {8, 13},
                          {0, 1},
                          {15, 16},
                          {-1, 0},
                          {13, 65535}})
    CHECK(!holds_with(pair));
}

/// A rule of the search with a fault in it. It offers a step for a position, or none.
using BrokenRule =
    std::function<std::optional<Step>(const State<Set>&, const Earlier&, int target)>;

/// The follow-up pairing, as judged after `distort` has changed the facts.
BrokenRule broken_pairing(const std::function<void(Grid<Set>&, State<Set>&, int&)>& distort) {
  return [=](State<Set> now, const Earlier& /*earlier*/, int target) -> std::optional<Step> {
    Grid<Set> grid = *now.grid;
    now.grid = &grid;
    const Set uppers = StepFinder<Set>(grid, target).follow_up();
    distort(grid, now, target);
    if (!premises_of_pairing(now, uppers, target)) return std::nullopt;
    return Step{Step::Kind::kPairing};
  };
}

/// Reuse, as judged on the part of the premises that `seen` leaves.
BrokenRule broken_reuse(Step::Kind kind,
                        const std::function<Set(const Grid<Set>&, const Set&)>& seen) {
  return [=](const State<Set>& now, const Earlier& earlier, int /*target*/) -> std::optional<Step> {
    const auto steps =
        earlier.list(now.empty_cells,
                     kind == Step::Kind::kReuse ? now.playable : now.grid->mirrored(now.playable));
    for (unsigned age = 0; age < steps.size(); ++age) {
      if ((seen(*now.grid, steps[steps.size() - 1 - age]) - now.prover.once).empty())
        return Step{kind, age};
    }
    return std::nullopt;
  };
}

std::vector<std::pair<const char*, BrokenRule>> broken_rules() {
  using Kind = Step::Kind;
  return {{"a pairing overlooks half of the lines", broken_pairing([](auto& grid, auto&, int&) {
             for (int line = 1; line < Set::kCapacity; line += 2) grid.lines.remove(line);
           })},
          {"a pairing leaves a cell without a partner", broken_pairing([](auto&, auto& now, int&) {
             if (now.empty_cells % 2 != 0) now.play(now.playable.first(), true);
           })},
          {"a pairing takes a draw for a win",
           broken_pairing([](auto&, auto&, int& target) { target = std::min(target, 0); })},
          {"a pairing takes a late win for an early one",
           broken_pairing([](auto&, auto&, int& target) { target = std::min(target, 1); })},
          {"a threat also stops the lines under it", broken_pairing([](auto& grid, auto&, int&) {
             for (const int cell : grid.cells)
               grid.above[cell] = grid.above[cell - cell % grid.height];
           })},
          {"reuse forgets the lines that must be blocked",
           broken_reuse(Kind::kReuse, [](auto& grid, const Set& all) { return all & grid.cells; })},
          {"reuse forgets the stones that the prover needs",
           broken_reuse(Kind::kReuse, [](auto& grid, const Set& all) { return all & grid.lines; })},
          {"reuse in the mirror does not mirror the premises",
           broken_reuse(Kind::kMirrored, [](auto&, const Set& all) { return all; })}};
}

/// Makes the strategy take a broken rule's first false step, and sets `has_lied` then.
void mislead(Watched& strategy, const BrokenRule& rule, Referee& referee, int target,
             bool& has_lied) {
  const auto lie = [&rule, &referee, target](const State<Set>& now, const Earlier& earlier) {
    const bool is_asked = now.empty_cells > 0 && -now.win_score(2) < target &&
                          now.winning_moves(true).empty() && now.winning_moves(false).empty();
    const auto step = is_asked ? rule(now, earlier, target) : std::nullopt;
    return step && !referee.reaches(now, target) ? step : std::nullopt;
  };
  strategy.other_move = [lie](const State<Set>& now, const Earlier& earlier) -> std::optional<int> {
    for (const int cell : now.playable) {
      if (lie(now.after(cell, true), earlier)) return cell;
    }
    return std::nullopt;
  };
  // Pairings and delays are avoided until then, so that the false one is the first to be written
  // out.
  strategy.change_step = [lie, &has_lied](const State<Set>& now, const Earlier& earlier,
                                          Step& step) {
    if (step.kind == Step::Kind::kPairing || step.kind == Step::Kind::kDelay) step = {};
    if (const auto false_step = lie(now, earlier)) {
      step = *false_step;
      has_lied = true;
    }
  };
  const StepFinder<Set> finder(referee.grid, target);
  for (const int upper : finder.follow_up()) strategy.other_pairs.push_back({upper - 1, upper});
}

TEST_CASE("a search with a broken rule cannot convince the checker", "[proof]") {
  const Board board(5, 6);
  Referee referee(board);
  for (const auto& broken : broken_rules()) {
    INFO(broken.first);
    Sampler sampler(board, {14, 19}, 7);
    int lies = 0;
    for (int round = 0; round < 2000 && lies < 3; ++round) {
      const Claim claim = referee.claim(sampler.next().value(), 0);
      const Side side = claim.score > 0 ? Side::kMover : Side::kWaiter;
      bool has_lied = false;
      const std::string end = play(referee, claim, side, [&](Watched& strategy) {
        mislead(strategy, broken.second, referee, claim.target(side), has_lied);
      });
      if (!has_lied) continue;
      ++lies;
      CHECK_MENTIONS(end, " not hold");
    }
    CHECK(lies == 3);
  }
}

TEST_CASE("a score that is one off cannot be proven", "[proof]") {
  for (const Board board :
       {Board(4, 4), Board(5, 5), Board(7, 6), Board(4, 5, 3), Board(7, 6, 5)}) {
    Referee referee(board);
    Sampler sampler(board, {board.cells() - 14, board.cells() - 1}, 9, true);
    for (int round = 0; round < 40; ++round) {
      const Moves moves = sampler.next().value();
      INFO(board.name() << ' ' << format_moves(moves, board));
      CHECK(play(referee, referee.claim(moves, 1), Side::kMover, [](Watched&) {}) != kAccepted);
      CHECK(play(referee, referee.claim(moves, -1), Side::kWaiter, [](Watched&) {}) != kAccepted);
    }
  }
}

TEST_CASE("a changed step is refuted", "[proof]") {
  Referee referee(Board(5, 4));
  const Claim claim = referee.claim({2, 2, 1, 3}, 0);
  const auto with = [&](const std::function<void(Watched&)>& set_hooks) {
    return play(referee, claim, Side::kWaiter, set_hooks);
  };
  const auto with_pairs = [&](const std::vector<Pair>& pairs) {
    return with([&](Watched& strategy) { strategy.other_pairs = pairs; });
  };
  const auto with_step =
      [&](const std::function<void(const State<Set>&, const Earlier&, Step&)>& change) {
        return with([&](Watched& strategy) { strategy.change_step = change; });
      };
  REQUIRE(with([](Watched&) {}) == kAccepted);

  CHECK_MENTIONS(with_pairs({{0, 1}}), "a pairing does not hold");
  CHECK_MENTIONS(with_pairs({{0, 1}, {1, 2}}), "in two pairs");
  for (const Pair pair : {Pair{0, 2}, {1, 0}, {3, 4}, {-1, 0}, {20, 21}})
    CHECK_MENTIONS(with_pairs({pair}), "not one on top of the other");

  // The first step that is not finished is the step itself, and the next would be a later one.
  for (const unsigned later : {0, 1}) {
    CHECK_MENTIONS(with_step([&](const State<Set>& now, const Earlier& earlier, Step& step) {
                     const auto finished = earlier.list(now.empty_cells, now.playable).size();
                     if (finished > 0)
                       step = {Step::Kind::kReuse, static_cast<unsigned>(finished) + later};
                   }),
                   "not finished");
  }
  CHECK_MENTIONS(with_step([](auto&, auto&, Step& step) { step = {Step::Kind::kMirrored}; }),
                 "not finished");
  CHECK_MENTIONS(with_step([](const State<Set>& now, const Earlier& earlier, Step& step) {
                   if (!earlier.list(now.empty_cells, now.playable).empty())
                     step = {Step::Kind::kReuse};
                 }),
                 "premises of an earlier step do not hold");
  CHECK_MENTIONS(with_step([](auto&, auto&, Step& step) {
                   step = {Step::Kind::kPairing, 1};
                 }),
                 "not written out");
  CHECK_MENTIONS(with_step([](auto&, auto&, Step& step) { step = {Step::Kind::kForget}; }),
                 "no valid step");
}

}  // namespace
}  // namespace fourfold::core::proof
