#pragma once

#include <string>

#include "checking/verify/verdict.hpp"
#include "options.hpp"

namespace fourfold::core {

/// The shell command that shows a witness's fault again. If that takes a sequence of positions, it
/// is saved in a file that the command reads.
std::string command_to_reproduce(const VerifyOptions& options, const Witness& witness);

}  // namespace fourfold::core
