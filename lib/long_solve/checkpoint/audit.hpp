#pragma once

// Another version of the solver may have had a fault, so its results are checked before use.

#include <functional>
#include <optional>
#include <string>

#include "long_solve/checkpoint/work.hpp"
#include "plumbing/jobs/batch.hpp"

namespace fourfold::core::checkpoint {

/// A solver that knows nothing yet.
struct Auditor {
  int threads = 1;
  /// Whether the target is reached; nothing if so many nodes do not tell.
  std::function<std::optional<bool>(const Test&, std::uint64_t nodes, const ThreadContext&)> decide;
  std::function<void(const Result&)> learn;
};

/// Searches a sample of the results afresh. The costliest, on which most depends, are instead
/// worked out again from the others, and dropped if that takes long. Returns a note for the user,
/// or throws a FileError that names `source` if a result is false.
std::string audit(const std::string& source, std::vector<Result>& results, const Auditor& auditor,
                  const Observer& observer);

}  // namespace fourfold::core::checkpoint
