#pragma once

#include <cstdint>
#include <ctime>
#include <vector>

#include "books/book/walk.hpp"
#include "game/search/solver.hpp"

namespace fourfold::core {

/// Thrown to end a sample that has had its time.
struct OutOfTime {};

struct PlyCount {
  double positions = 0;  ///< Finished games included.
  double up_to_mirror = 0;
  double to_search = 0;  ///< Of those, the ones that the rules do not score.
  bool is_exact = true;
};

/// Counts a ply without holding it, or estimates one that would take more than so many seconds.
PlyCount count_positions(const Coverage& coverage, int ply, double seconds,
                         const Resources& resources);

/// What all threads of this process have used. Other work on the machine does not add to it.
inline double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

struct SearchForecast {
  std::uint64_t sampled = 0;  ///< Leaves that were solved for the estimate.
  double seconds = 0;         ///< Of one processor.
  /// The true time is likely within this factor. If too few leaves were finished to tell, there is
  /// none, and `seconds` is only a lower limit.
  std::optional<double> spread;
};

/// Estimates the time to search so many leaves of a book, by solving some for a few seconds.
SearchForecast forecast_search(const Coverage& coverage, double leaves,
                               const std::vector<const Book*>& reuse, Solver& solver,
                               const Observer& observer);

}  // namespace fourfold::core
