#include "long_solve/tracking/tracked_solver.hpp"

#include <atomic>

#include "long_solve/tracking/outlook.hpp"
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
  CHECK(position_of(kBoard, test).folded_key() == position.folded_key());
  CHECK(is_possible(kBoard, test));
  CHECK(!is_possible(Board(7, 6), test));
  CHECK(!is_possible(kBoard, {test.position, 40}));
  CHECK(!is_possible(kBoard, {std::string(test.position.size(), '\0'), 1}));
}

TEST_CASE("threads search, save and share through one tracker", "[long_solve][threads]") {
  Solver solver(options_for(3));
  TrackedSolver tracked(solver, true);
  Solver other_solver(options_for(1));
  TrackedSolver other(other_solver, true, 2);
  tracked.tracker().connect(1);
  other.tracker().connect(1);

  std::atomic<bool> is_solved = false;
  int score = kInfiniteScore;
  OutlookEstimator estimator(false);
  bool stayed_possible = true;
  run_on_threads(4, [&](int thread) {
    if (thread == 0) {
      score = solver.score(kStart);
      is_solved = true;
    }
    while (!is_solved && thread < 3) tracked.help({thread});
    while (!is_solved) {
      other.hear(0, tracked.tracker().tell(0));
      tracked.hear(0, other.tracker().tell(0));
      if (const auto goal = tracked.tracker().hardest_goal()) {
        stayed_possible =
            stayed_possible && estimator.look(tracked.tracker(), *goal).bounds.contains(kScore);
      }
      tracked.tracker().work();
    }
  });
  CHECK(score == kScore);
  CHECK(stayed_possible);

  other.hear(0, tracked.tracker().tell(0));
  CHECK(other.tracker().nodes() == tracked.tracker().nodes());
  checkpoint::Work work = other.tracker().work();
  REQUIRE(!work.results.empty());
  CHECK_MENTIONS(audit("work", work, options_for(2), ignore_progress), "agrees with");
}

TEST_CASE("finished work gives its score again, and a false one fails its audit", "[long_solve]") {
  Solver first(options_for(1));
  TrackedSolver tracked(first, true);
  REQUIRE(first.score(kStart) == kScore);
  checkpoint::Work work = tracked.tracker().work();
  REQUIRE(!work.results.empty());

  Solver second(options_for(1));
  TrackedSolver resumed(second, true);
  resumed.resume(work);
  CHECK(second.score(kStart) == kScore);
  CHECK(second.stats().nodes < first.stats().nodes);

  work.results.back().reached = !work.results.back().reached;
  CHECK_MENTIONS(
      complaint<FileError>([&] { audit("work", work, options_for(1), ignore_progress); }),
      "not to be trusted");
}

}  // namespace
}  // namespace fourfold::core
