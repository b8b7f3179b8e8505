#pragma once

// The start of any work under an MPI launcher. This folder is a library of its own, so that only
// the programs that use it load MPI.

#include <string>

#include "plumbing/base/error.hpp"

namespace fourfold::core {

/// This process's place among those that a launcher started.
struct Ranks {
  int rank = 0;
  int size = 1;  ///< Of those that work together; 1 for a process that works alone.
  int on_this_machine = 1;
  int cores = 1;  ///< Its share of those that it may use.
};

constexpr Cause kNoRanks{"ranks cannot meet"};

/// Meets the other ranks, if a launcher has started any, and throws InputError unless all have the
/// same release and `job`. Ranks with the same `part` of it work together. If each has another
/// part, each works alone; so does one that has a part and cannot reach the others.
Ranks meet_ranks(const std::string& job, const std::string& part);

}  // namespace fourfold::core
