#pragma once

#include <cstdint>
#include <vector>

#include "book/walk.hpp"
#include "bookgen/journal.hpp"

namespace fourfold {

struct PlyCount {
  int ply = 0;
  std::uint64_t positions = 0;  ///< Finished games included.
  std::uint64_t up_to_mirror = 0;
};

std::vector<PlyCount> count_positions(const Coverage& coverage, const std::vector<Level>& levels,
                                      const Resources& resources);

struct Forecast {
  std::uint64_t tasks = 0;
  std::uint64_t sampled = 0;    ///< Tasks that were solved for the estimate.
  double seconds = 0;           ///< Of search, on the solver's threads.
  bool is_lower_limit = false;  ///< Too few of the sample were finished to say more.
  double memory_bytes = 0;      ///< Beside the solver's.
  double book_bytes = 0;
};

/// Estimates a job's cost by working on a sample of it for about `sample_seconds`.
Forecast forecast(const Job& job, const std::vector<Level>& levels, const Book* reuse,
                  Solver& solver, double sample_seconds, const Observer& observer);

}  // namespace fourfold
