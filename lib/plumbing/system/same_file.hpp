#pragma once

#include <string>
#include <vector>

namespace fourfold::core {

/// Throws InputError if the output, or the draft from which it is made, is one of the inputs under
/// any name. "-" is the standard stream, and an empty name is no file.
void refuse_as_output(const std::string& output, const std::vector<std::string>& inputs);

}  // namespace fourfold::core
