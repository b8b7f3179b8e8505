#pragma once

#include <string>

#include "books/book/strategy.hpp"

namespace fourfold::core {

/// A strategy as a C99 header with its look-up function. Throws InputError if it lacks a move.
std::string encode_c_header(const Strategy& strategy);

}  // namespace fourfold::core
