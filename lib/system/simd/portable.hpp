#pragma once

#include "system/simd/target.hpp"

#define FOURFOLD_ISA portable

namespace fourfold::core::portable {

constexpr int kLanes = 1;
using U64s = std::uint64_t __attribute__((vector_size(8)));
using Ints = std::int64_t __attribute__((vector_size(8)));
using Quad = std::uint64_t __attribute__((vector_size(32)));

FOURFOLD_INLINE unsigned lane_bits(Ints mask) { return static_cast<unsigned>(mask[0] & 1); }
FOURFOLD_INLINE Ints popcount(U64s x) { return Ints{std::popcount(x[0])}; }
FOURFOLD_INLINE Ints times(Ints x, int factor) { return x * factor; }
/// Words that another thread may be writing, so the result is only a hint.
FOURFOLD_INLINE U64s glance(const std::atomic<std::uint64_t>* words) {
  return U64s{words->load(std::memory_order_relaxed)};
}
FOURFOLD_INLINE bool any(const Quad& x) { return (x[0] | x[1] | x[2] | x[3]) != 0; }

}  // namespace fourfold::core::portable
