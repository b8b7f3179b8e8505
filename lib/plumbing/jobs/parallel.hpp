#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "plumbing/jobs/batch.hpp"

namespace fourfold::core {

/// Calls `work` for each number below `count`, on several threads. An exception from the work or
/// the observer ends it and is passed on. `help` is as in a Batch, and may be empty.
void for_each_index(std::string_view stage, std::size_t count, int threads,
                    const Observer& observer,
                    const std::function<void(std::size_t index, const ThreadContext&)>& work,
                    const std::function<bool(const ThreadContext&)>& help = {});

/// The same for runs of at most `grain` numbers.
void for_each_range(std::string_view stage, std::size_t count, std::size_t grain, int threads,
                    const Observer& observer,
                    const std::function<void(std::size_t first, std::size_t end)>& work);

/// Calls `work` once on each of so many threads, of which this one is number 0, and passes on an
/// exception. It may be used inside a batch, and leaves no thread spinning afterwards.
void run_on_threads(int threads, const std::function<void(int thread)>& work);

}  // namespace fourfold::core
