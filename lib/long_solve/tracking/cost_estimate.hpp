#pragma once

// What a solve is going to cost. docs/long-solves.md says how far these estimates can be trusted.

#include "long_solve/tracking/tracker.hpp"
#include "solving/solve_files.hpp"

namespace fourfold::core {

struct CostEstimate {
  double nodes_spent = 0;
  double nodes = 0;            ///< Of the whole solve.
  bool is_lower_bound = true;  ///< Nothing closer can be told to within a factor of 3.
};

/// Follows the solve of one position, or of one after another.
class CostEstimator {
 public:
  /// Earlier runs may have spent some seconds on the first position.
  CostEstimator(const SolverOptions& solver, const SolveRequest& request, double seconds_before = 0)
      : solver_(solver), request_(request), seconds_before_(seconds_before) {}

  /// A single look at a search is erratic, so this is to be called again and again.
  CostEstimate look(const Tracker::Status& status);
  /// Looks, and says for the progress line how far the search has come. Unless the position
  /// `is_alone`, that is empty until it has lasted a while.
  std::string describe(const std::optional<Tracker::Status>& status, bool is_alone);

 private:
  const SolverOptions& solver_;
  const SolveRequest& request_;
  double seconds_before_;
  checkpoint::Test test_;
  double nodes_spent_ = 0;
  double log_of_growth_ = 0;  // Of the whole solve over the nodes spent, as a moving average.
  Stopwatch on_position_;
  double nodes_at_first_ = 0;
};

/// For a dry run: workers that search each position for some seconds on one thread, and say in
/// words what it has cost or is going to.
RowWorkers cost_estimators(Tracker& tracker, const SolveRequest& request);

}  // namespace fourfold::core
