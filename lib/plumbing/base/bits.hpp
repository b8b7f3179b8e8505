#pragma once

#include <bit>
#include <cstdint>

namespace fourfold::core {

/// `std::popcount` takes 128 bits only with the GNU extensions.
constexpr int count_bits(__uint128_t bits) {
  return std::popcount(static_cast<std::uint64_t>(bits)) +
         std::popcount(static_cast<std::uint64_t>(bits >> 64));
}

}  // namespace fourfold::core
