#include "long_solve/tracking/cost_estimate.hpp"

#include <cmath>

#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

/// An estimate is given only where the truth has been within this factor of it.
constexpr double kTolerance = 3;
/// With more than this factor to go, the path tells nothing.
constexpr double kMostGrowth = 4;

/// From the size alone. The logarithm of the nodes grows with that of the number of move sequences.
/// This is a least-squares fit to the empty boards that docs/long-solves.md names.
CostEstimate cost_of_empty_board(Board board, bool weak) {
  const double sequences = board.cells() * std::log(board.width());
  const double largest_fitted = weak && board.width() >= 5 && board.width() <= 8 ? 117 : 110;
  const double nodes =
      std::exp((weak ? 6.96 : 7.35) + 0.1002 * std::min(sequences, largest_fitted));
  if (sequences > largest_fitted || board.width() > 10) return {.nodes = nodes / kTolerance};
  return {.nodes = nodes, .is_lower_bound = false};
}

/// From the moves that are left along the search's path. Such a move costs a small share of the
/// mean of those that are begun: it may not be needed, it is weaker, and it finds much proven
/// already.
double nodes_of_test(const std::vector<checkpoint::OpenTest>& path) {
  constexpr double kShareOfMoveLeft = 0.1;
  double left = 0;
  for (auto test = path.rbegin(); test != path.rend(); ++test) {
    const int begun = std::max(test->moves - test->moves_left, 0) + 1;
    left += std::max(test->moves_left - 1, 0) * kShareOfMoveLeft * (test->nodes + left) / begun;
  }
  return path[0].nodes + left;
}

}  // namespace

CostEstimate CostEstimator::look(const Tracker::Status& status) {
  const auto& [test, known] = status.goal;
  const bool weak = request_.question.query.weak;
  const double spent = 1.0 + status.nodes_before + status.path[0].nodes;
  // Each of the test's two possible results may call for another test.
  const int tests = 3 - int{Bounds{test.target, known.upper}.is_settled(weak)} -
                    int{Bounds{known.lower, test.target - 1}.is_settled(weak)};
  const double growth = (status.nodes_before + nodes_of_test(status.path) * tests) / spent;
  // The average remembers about the last half of the nodes.
  const double kept = test == test_ ? std::pow(std::min(nodes_spent_ / spent, 1.0), 3) : 0;
  log_of_growth_ = std::lerp(std::log(growth), log_of_growth_, kept);
  if (test.position != test_.position) {
    // A continued run looks as if it were near its end, until it has found its way back down.
    if (seconds_before_ > 0 && test_.position.empty())
      log_of_growth_ = std::log(kMostGrowth * kMostGrowth);
    on_position_ = {};
    nodes_at_first_ = spent;
  }
  test_ = test;
  nodes_spent_ = spent;

  // The fit is of four in a row, with no book and with memory to spare.
  const Board board = solver_.board;
  CostEstimate cost;
  if (test.position == checkpoint_key(Position(board)) && board.has_usual_lines() &&
      solver_.book == nullptr && solver_.memory >= 512 * kMiB)
    cost = cost_of_empty_board(board, weak);
  if (cost.nodes > spent) return {spent, cost.nodes, cost.is_lower_bound};

  // The path tells only whether the end is near, and only once the test has lasted a while. The
  // estimate is then as high as the tolerance allows, since the nodes spent are certain.
  constexpr std::uint64_t kNodesToJudge = 3'000'000;
  if (status.path[0].nodes < kNodesToJudge || std::exp(log_of_growth_) > kMostGrowth)
    return {spent, spent};
  return {spent, spent * std::clamp(1.5 * std::exp(log_of_growth_), 1.0, kTolerance), false};
}

std::string CostEstimator::describe(const std::optional<Tracker::Status>& status, bool is_alone) {
  constexpr double kSecondsOfAHardPosition = 10;
  if (!status) return "";
  const auto [spent, nodes, is_lower_bound] = look(*status);
  const double seconds = on_position_.seconds();
  if (spent <= nodes_at_first_ || (!is_alone && seconds < kSecondsOfAHardPosition)) return "";
  const double seconds_per_node = seconds / (spent - nodes_at_first_);
  const double elapsed = seconds + (is_alone ? seconds_before_ : 0);
  const Question& question = request_.question;
  // Then the search may be of a later position, whose bounds would be taken for those of the row.
  const bool looks_ahead =
      question.wants_moves || question.wants_best || question.wants_line || request_.reviews;
  const Bounds bounds = question.query.weak ? status->goal.bounds.weak() : status->goal.bounds;
  std::string text = fmt::format("{}{} {} after {}", looks_ahead ? "one step: " : "",
                                 question.query.weak ? "outcome" : "score", format_value({bounds}),
                                 describe_duration(elapsed));
  if (nodes == spent) return text;
  return fmt::format("{}, of {} {} in all", text, is_lower_bound ? "at least" : "about",
                     describe_duration(elapsed + (nodes - spent) * seconds_per_node));
}

}  // namespace fourfold::core
