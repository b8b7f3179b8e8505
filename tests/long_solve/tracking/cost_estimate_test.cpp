#include "long_solve/tracking/cost_estimate.hpp"

#include "testing.hpp"

namespace fourfold::core {
namespace {

/// After `nodes` in a test whose path has `depth` nodes with so many of seven moves left.
CostEstimate estimate(const Position& position, std::uint64_t nodes, int depth,
                      std::uint16_t moves_left, std::size_t memory = 2048 * kMiB) {
  const checkpoint::Test test{checkpoint_key(position), 1};
  const SolverOptions options{.board = position.board(), .memory = memory};
  const SolveRequest request;
  return CostEstimator(options, request)
      .look({{test, {0, 1}},
             0,
             std::vector<checkpoint::OpenTest>(depth, {test, {}, nodes, 7, moves_left})});
}

TEST_CASE("an empty board is judged by its size, as far as the fit reaches", "[long_solve]") {
  const auto at_start = [](Board board) { return estimate(Position(board), 100'000, 9, 7); };
  CHECK(!at_start(Board(7, 7)).is_lower_bound);
  CHECK(at_start(Board(7, 8)).nodes > 2 * at_start(Board(7, 7)).nodes);
  CHECK(at_start(Board(10, 10)).is_lower_bound);
  CHECK(at_start(Board(10, 10)).nodes > 1e7);
  CHECK(at_start(Board(7, 7, 5)).is_lower_bound);
  CHECK(estimate(Position(Board(7, 7)), 100'000, 9, 7, kMiB).is_lower_bound);
}

TEST_CASE("another position gets an estimate only when its end is near", "[long_solve]") {
  const Position opening = played("45", Board(8, 8));
  const CostEstimate late = estimate(opening, 50'000'000, 2, 2);
  CHECK(!late.is_lower_bound);
  CHECK((late.nodes > late.nodes_spent && late.nodes <= 3 * late.nodes_spent));
  for (const CostEstimate& early :
       {estimate(opening, 50'000'000, 9, 7), estimate(opening, 100'000, 2, 2)}) {
    CHECK(early.is_lower_bound);
    CHECK(early.nodes == early.nodes_spent);
  }
}

TEST_CASE("a continued run counts the earlier time, and is slow to estimate", "[long_solve]") {
  const SolverOptions options{.board = Board(8, 8)};
  const checkpoint::Test test{checkpoint_key(played("45", options.board)), 1};
  const SolveRequest request;
  CostEstimator estimator(options, request, 540);
  const auto after = [&](std::uint64_t nodes) {
    const std::vector<checkpoint::OpenTest> path(2, {test, {}, nodes, 7, 2});
    return estimator.describe(Tracker::Status{{test, {0, 1}}, 0, path}, true);
  };
  CHECK(after(300'000'000).empty());
  CHECK(after(310'000'000) == "score 0..1 after 9.0 min");
  CHECK(after(500'000'000).starts_with("score 0..1 after 9.0 min, of about "));
}

TEST_CASE("a continued run holds back only the estimate of its first position", "[long_solve]") {
  const SolverOptions options{.board = Board(8, 8)};
  const SolveRequest request;
  CostEstimator estimator(options, request, 540);
  const auto near_the_end_of = [&](const char* moves) {
    const checkpoint::Test test{checkpoint_key(played(moves, options.board)), 1};
    const std::vector<checkpoint::OpenTest> path(2, {test, {}, 50'000'000, 7, 2});
    return estimator.look({{test, {0, 1}}, 0, path});
  };
  CHECK(near_the_end_of("45").is_lower_bound);
  CHECK(!near_the_end_of("46").is_lower_bound);
}

}  // namespace
}  // namespace fourfold::core
