#pragma once

#include <cstdint>
#include <vector>

#include "books/book/walk.hpp"
#include "books/bookgen/journal.hpp"

namespace fourfold::core {

struct PlyCount {
  int ply = 0;
  double positions = 0;  ///< Finished games included.
  double up_to_mirror = 0;
  double to_search = 0;  ///< Of those, the ones that the rules do not score.
  bool is_exact = true;
};

/// Counts a ply without holding it, or estimates one that would take long.
PlyCount count_positions(const Coverage& coverage, int ply, const Resources& resources);

/// Seconds on all the solver's threads.
struct TimeRange {
  double likely = 0;
  double least = 0;
  double most = 0;
};

struct SearchForecast {
  std::uint64_t sampled = 0;  ///< Leaves that were solved for the estimate.
  /// Nothing if too few were finished to tell.
  std::optional<TimeRange> seconds;
};

/// Estimates the time to search so many leaves of a book, by solving some for a few seconds.
SearchForecast forecast_search(const Coverage& coverage, double leaves,
                               const std::vector<const Book*>& reuse, Solver& solver,
                               const Observer& observer);

/// The share of their time that leaves take in a long run, against short runs from all over the
/// ply.
double warm_share(double short_run, double long_run);

double forecast_book_bytes(const Coverage& coverage, double positions);

}  // namespace fourfold::core
