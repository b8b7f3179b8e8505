#pragma once

#include <string>
#include <vector>

#include "fourfold/error.hpp"
#include "fourfold/position.hpp"

namespace fourfold::v1 {

[[noreturn]] inline void refuse_position(std::size_t index, const char* cause) {
  throw InputError("position " + std::to_string(index) + ": " + cause);
}

/// Calls `visit` for the index of each position. An error names the index.
template <class Visit>
void for_each_named(std::size_t count, const Visit& visit) {
  std::size_t index = 0;
  try {
    for (; index < count; ++index) visit(index);
  } catch (const InputError& error) {
    refuse_position(index, error.what());
  }
}

/// The positions that `make` gives for each index.
template <class Make>
std::vector<Position> positions_from(std::size_t count, const Make& make) {
  std::vector<Position> positions;
  positions.reserve(count);
  for_each_named(count, [&](std::size_t index) { positions.push_back(make(index)); });
  return positions;
}

/// Throws InputError for the first position of another size.
void require_size(std::span<const Position> positions, Size size);

}  // namespace fourfold::v1
