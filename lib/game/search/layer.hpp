#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace fourfold::core {

/// The layers of the Policy and of the Network are this wide. They are in whole numbers, so that
/// every machine searches the same nodes.
constexpr std::size_t kUnits = 32;
using UnitValues = std::array<std::int16_t, kUnits>;

/// What each of some inputs, which are from 0 to 127, adds to each unit.
template <std::size_t Inputs>
struct Layer {
  std::int8_t& weight(std::size_t input, std::size_t unit) {
    return pairs[input / 2][2 * unit + input % 2];
  }

  /// Two inputs at a time, as processors multiply them.
  std::array<std::array<std::int8_t, 2 * kUnits>, Inputs / 2> pairs;
};

}  // namespace fourfold::core
