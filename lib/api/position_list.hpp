#pragma once

#include <string>
#include <vector>

#include "fourfold/error.hpp"
#include "fourfold/position.hpp"

namespace fourfold::v1 {

/// The positions that `make` gives for each index. An error names the index.
template <class Make>
std::vector<Position> positions_from(std::size_t count, const Make& make) {
  std::vector<Position> positions;
  positions.reserve(count);
  try {
    while (positions.size() < count) positions.push_back(make(positions.size()));
  } catch (const InputError& error) {
    throw InputError("position " + std::to_string(positions.size()) + ": " + error.what());
  }
  return positions;
}

}  // namespace fourfold::v1
