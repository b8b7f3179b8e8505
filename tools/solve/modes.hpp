#pragma once

#include "options.hpp"

namespace fourfold::core {

/// Throws InputError if a flag does not go with a mode that is asked for.
void check_modes(const CommandLine& command_line, const SolveOptions& options);

}  // namespace fourfold::core
