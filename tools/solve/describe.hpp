#pragma once

#include "options.hpp"

namespace fourfold::core {

/// `--describe`: prints how each input is read, and draws its first position.
void describe_inputs(const SolveOptions& options, Console& console);

}  // namespace fourfold::core
