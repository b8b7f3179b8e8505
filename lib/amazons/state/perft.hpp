#pragma once

#include <cstdint>

#include "amazons/state/state.hpp"
#include "plumbing/base/progress.hpp"

namespace fourfold::core::amazons {

/// The number of different sequences of exactly `depth` moves.
std::uint64_t perft(const State& state, int depth, int threads = 1,
                    const Observer& observer = ignore_progress);

}  // namespace fourfold::core::amazons
