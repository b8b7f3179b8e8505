#pragma once

#include <string>
#include <vector>

#include "interfaces/server/parameters.hpp"

namespace fourfold::core {

/// The text of each position. The body is a JSON list, or an object with that list in `positions`,
/// whose other members join the parameters. Throws InputError or HttpError.
std::vector<std::string> positions_in_body(const std::string& body, Parameters& parameters);

}  // namespace fourfold::core
