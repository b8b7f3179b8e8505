#pragma once

#include <deque>

#include "game/connect4/score.hpp"
#include "long_solve/checkpoint/tracker.hpp"
#include "plumbing/base/progress.hpp"

namespace fourfold::core {

/// How far the solve of one position has come. Only the bounds are certain.
struct Outlook {
  Bounds bounds;
  double nodes_spent = 0;
  double nodes_left = 0;
  double seconds_watched = 0;
  double nodes_per_second = 0;  ///< 0 at first.

  [[nodiscard]] double share_done() const { return nodes_spent / (nodes_spent + nodes_left); }
};

/// Estimates what a position will still cost. A single look at the search is erratic, so it takes
/// the mean of many.
class OutlookEstimator {
 public:
  /// A `weak` solve ends when the outcome is known.
  explicit OutlookEstimator(bool weak) : weak_(weak) {}

  /// To be called again and again. It starts afresh when the goal is on another position.
  Outlook look(checkpoint::Tracker& tracker, const checkpoint::Goal& goal);

 private:
  struct Sample {
    double nodes_spent;
    double log_of_total;
  };

  [[nodiscard]] double tests_to_come(const checkpoint::Goal& goal) const;

  bool weak_;
  checkpoint::Test test_;
  std::deque<Sample> samples_;
  Stopwatch watch_;
  double nodes_at_first_ = 0;
};

}  // namespace fourfold::core
