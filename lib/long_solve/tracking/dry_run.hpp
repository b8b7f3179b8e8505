#pragma once

// Estimating what positions cost, without solving them.

#include "long_solve/tracking/tracked_solver.hpp"
#include "solving/solve_files.hpp"

namespace fourfold::core {

/// Workers that search each position for a few seconds on one thread, and judge the rest from how
/// far that came. Their answers have only the nodes and seconds, and expire unless they are
/// measured.
RowWorkers cost_estimators(TrackedSolver& tracked, const Question& question);

}  // namespace fourfold::core
