#pragma once

#include <cstdint>
#include <random>

namespace fourfold::core {

/// Seeded random numbers that are the same on every platform, which the standard guarantees for its
/// engines but not for its distributions.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t below(std::uint64_t limit) {
    return static_cast<std::uint64_t>((static_cast<__uint128_t>(engine_()) * limit) >> 64);
  }

  int between(int first, int last) {
    return first + static_cast<int>(below(static_cast<std::uint64_t>(last - first) + 1));
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace fourfold::core
