#pragma once

#include <string>

#include "amazons/notation/position_reader.hpp"
#include "amazons/search/search.hpp"

namespace fourfold::core::amazons {

/// One line, which for a refused entry is a comment with the cause.
std::string analysis_as_text(const std::string& source, const PositionEntry& entry,
                             const Analysis& analysis);
std::string analysis_as_json(const std::string& source, const PositionEntry& entry,
                             const Analysis& analysis);

}  // namespace fourfold::core::amazons
