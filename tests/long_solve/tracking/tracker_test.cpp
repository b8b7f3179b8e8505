#include "long_solve/tracking/tracker.hpp"

#include <atomic>

#include "plumbing/jobs/parallel.hpp"
#include "testing.hpp"

namespace fourfold::core {
namespace {

const Board kBoard(6, 6);
/// It is hard enough for some results to count as costly.
const Position kStart(kBoard);
constexpr int kScore = -1;

SolverOptions options_for(int threads) {
  return {.board = kBoard, .threads = threads, .memory = 8 * kMiB};
}

TEST_CASE("a key names a position and its mirror image, and nothing else", "[long_solve]") {
  const Position position = played("1223", kBoard);
  const checkpoint::Test test{checkpoint_key(position), 1};
  CHECK(checkpoint_key(position.mirrored()) == test.position);
  Solver solver(options_for(1));
  const Tracker tracker(solver, true);
  CHECK(tracker.is_possible(test));
  CHECK(!tracker.is_possible({checkpoint_key(played("1223")), 1}));
  CHECK(!tracker.is_possible({test.position + '\0', 1}));
  CHECK(!tracker.is_possible({test.position, 40}));
  CHECK(!tracker.is_possible({std::string(test.position.size(), '\0'), 1}));
}

TEST_CASE("threads stay together where one move is enough, and else spread out", "[long_solve]") {
  Solver solver(options_for(2));
  Tracker tracker(solver, true);
  const Position left = kStart.after(1);
  const Position right = kStart.after(2);
  tracker.visit(0, std::vector<Watcher::Step>{{kStart, 1, 900, 0, 2}, {right, 0, 500, 0, 3}}, 900);
  const auto advised = [&](bool should_succeed) {
    std::vector<Watcher::Move> moves{{left, 0}, {right, 0}};
    tracker.advise(1, kStart, 1, should_succeed, moves);
    return std::pair(moves[0].is_advised, moves[1].is_advised);
  };
  CHECK(advised(true) == std::pair(false, true));
  CHECK(advised(false) == std::pair(true, false));
  tracker.decide(right, 0, Bounds::at_least(0), 500);
  CHECK(advised(true) == std::pair(true, false));
}

TEST_CASE("what one peer tells is passed on to the others, and not back", "[long_solve]") {
  Solver solver(options_for(1));
  Tracker tracker(solver, true, 3);
  tracker.connect(2);
  tracker.hear(0, {.nodes = 400, .results = {{{checkpoint_key(kStart), -1}, true, 400}}});
  CHECK(tracker.recall(0, kStart).bounds == Bounds::at_least(-1));
  CHECK(tracker.tell(0).results.empty());
  const SearchUpdate update = tracker.tell(1);
  CHECK(update.nodes == 400);
  CHECK(update.results.size() == 1);
  CHECK(tracker.tell(1).results.empty());
}

std::string audited(const std::vector<checkpoint::Result>& results, int threads) {
  Solver solver(options_for(threads));
  Tracker tracker(solver, true);
  return checkpoint::audit("work", results, tracker, threads, ignore_progress);
}

TEST_CASE("threads search, save and share through one tracker", "[long_solve][threads]") {
  Solver solver(options_for(3));
  Tracker tracker(solver, true);
  Solver other_solver(options_for(1));
  Tracker other(other_solver, true, 2);
  tracker.connect(1);
  other.connect(1);

  std::atomic<bool> is_solved = false;
  int score = kInfiniteScore;
  bool stayed_possible = true;
  run_on_threads(4, [&](int thread) {
    if (thread == 0) {
      score = solver.score(kStart);
      is_solved = true;
    }
    while (!is_solved && thread < 3) tracker.help({thread});
    while (!is_solved) {
      other.hear(0, tracker.tell(0));
      tracker.hear(0, other.tell(0));
      if (const auto status = tracker.status())
        stayed_possible = stayed_possible && status->goal.bounds.contains(kScore);
      tracker.snapshot();
    }
  });
  CHECK(score == kScore);
  CHECK(stayed_possible);

  other.hear(0, tracker.tell(0));
  const checkpoint::Snapshot heard = other.snapshot();
  CHECK(heard.nodes == tracker.snapshot().nodes);
  REQUIRE(!heard.results.empty());
  CHECK_MENTIONS(audited(heard.results, 2), "agrees with");
}

TEST_CASE("finished work gives its score again, and a false one fails its audit", "[long_solve]") {
  Solver first(options_for(1));
  Tracker tracker(first, true);
  REQUIRE(first.score(kStart) == kScore);
  std::vector<checkpoint::Result> results = tracker.snapshot().results;
  REQUIRE(!results.empty());

  Solver second(options_for(1));
  Tracker resumed(second, true);
  for (const checkpoint::Result& result : results) resumed.learn(result);
  CHECK(second.score(kStart) == kScore);
  CHECK(second.stats().nodes < first.stats().nodes);

  results.back().reached = !results.back().reached;
  CHECK_MENTIONS(complaint<FileError>([&] { audited(results, 1); }), "not to be trusted");
}

}  // namespace
}  // namespace fourfold::core
