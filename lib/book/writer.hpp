#pragma once

#include <string>
#include <vector>

#include "book/walk.hpp"

namespace fourfold {

enum class Origin { kSolved, kImported };

/// The bytes of a book that holds every unfinished position of the levels that has a score.
std::string encode_book(const Coverage& coverage, const std::vector<Level>& levels, Origin origin,
                        const Resources& resources);

}  // namespace fourfold
