#include "long_solve/tracking/outlook.hpp"

#include <algorithm>
#include <cmath>

#include "long_solve/checkpoint/nodes_left.hpp"

namespace fourfold::core {

Outlook OutlookEstimator::look(checkpoint::Tracker& tracker, const checkpoint::Goal& goal) {
  const std::vector<checkpoint::OpenTest> open = tracker.open_tests();
  const auto root = std::find_if(open.begin(), open.end(), [&](const checkpoint::OpenTest& test) {
    return test.test == goal.test;
  });
  const double in_test = root != open.end() ? static_cast<double>(root->nodes) : 0;
  const double spent = 1 + in_test + static_cast<double>(tracker.known(goal.test.position).nodes);
  if (goal.test.position != test_.position) {
    watch_ = {};
    nodes_at_first_ = spent;
  }
  if (goal.test != test_) samples_.clear();
  test_ = goal.test;

  const double whole_test = in_test + checkpoint::estimate_nodes_left(open, goal.test);
  const double total = spent - in_test + whole_test * (1 + tests_to_come(goal));
  samples_.push_back({spent, std::log(total / spent)});
  while (samples_.front().nodes_spent < 0.8 * spent) samples_.pop_front();
  double sum = 0;
  for (const Sample& sample : samples_) sum += sample.log_of_total;
  const double seconds = watch_.seconds();
  return {{goal.lower, goal.upper},
          spent,
          spent * std::expm1(sum / static_cast<double>(samples_.size())),
          seconds,
          spent > nodes_at_first_ ? (spent - nodes_at_first_) / seconds : 0};
}

/// In units of the present test. Each of its two possible results may leave more to do.
double OutlookEstimator::tests_to_come(const checkpoint::Goal& goal) const {
  const int target = goal.test.target;
  return (Bounds{target, goal.upper}.is_settled(weak_) ? 0 : 0.5) +
         (Bounds{goal.lower, target - 1}.is_settled(weak_) ? 0 : 0.5);
}

}  // namespace fourfold::core
