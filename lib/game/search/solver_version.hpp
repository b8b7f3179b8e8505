#pragma once

namespace fourfold::core {

/// Raised by any change to the search that might alter a score, so that what an earlier build left
/// in a journal or a checkpoint is checked before it is used.
constexpr int kSolverVersion = 4;

}  // namespace fourfold::core
