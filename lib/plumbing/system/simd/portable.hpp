#pragma once

// What every processor of its kind can run. On Arm that includes NEON, and in WebAssembly SIMD.

#include "plumbing/system/simd/target.hpp"

#define FOURFOLD_ISA portable

namespace fourfold::core::portable {

#if defined(__aarch64__) || defined(__wasm__)
constexpr int kLanes = 2;
#else
constexpr int kLanes = 1;
#endif
using U64s = std::uint64_t __attribute__((vector_size(8 * kLanes)));
using Ints = std::int64_t __attribute__((vector_size(8 * kLanes)));
using Shorts = std::uint16_t __attribute__((vector_size(16)));
using Quad = std::uint64_t __attribute__((vector_size(32)));

#ifdef __aarch64__
FOURFOLD_INLINE unsigned lane_bits(Ints mask) { return vaddvq_s64(int64x2_t(mask & Ints{1, 2})); }
FOURFOLD_INLINE Ints popcount(U64s x) {
  return Ints(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(uint8x16_t(x))))));
}
FOURFOLD_INLINE U64s glance(const std::atomic<std::uint64_t>* words) {
  return U64s(vld1q_u64(reinterpret_cast<const std::uint64_t*>(words)));
}
#elif defined(__wasm__)
FOURFOLD_INLINE unsigned lane_bits(Ints mask) { return wasm_i64x2_bitmask(v128_t(mask)); }
FOURFOLD_INLINE Ints popcount(U64s x) { return Ints{std::popcount(x[0]), std::popcount(x[1])}; }
FOURFOLD_INLINE U64s glance(const std::atomic<std::uint64_t>* words) {
  return U64s(wasm_v128_load(words));
}
#else
FOURFOLD_INLINE unsigned lane_bits(Ints mask) { return static_cast<unsigned>(mask[0] & 1); }
FOURFOLD_INLINE Ints popcount(U64s x) { return Ints{std::popcount(x[0])}; }
/// Words that another thread may be writing, so the result is only a hint.
FOURFOLD_INLINE U64s glance(const std::atomic<std::uint64_t>* words) {
  return U64s{words->load(std::memory_order_relaxed)};
}
#endif
FOURFOLD_INLINE bool any(const Quad& x) { return (x[0] | x[1] | x[2] | x[3]) != 0; }

FOURFOLD_INLINE Shorts widen(const std::int8_t* bytes) {
  std::int8_t narrow __attribute__((vector_size(8)));
  __builtin_memcpy(&narrow, bytes, sizeof narrow);
  return __builtin_convertvector(narrow, Shorts);
}

/// Whether `byte_products` is one instruction.
constexpr bool kMultipliesBytes = false;

/// In each lane, the two bytes of `two`, which are below 128, times the two signed ones of the
/// lane.
FOURFOLD_INLINE Shorts byte_products(std::uint16_t two, Shorts weights) {
  using Signed = std::int16_t __attribute__((vector_size(16)));
  return Shorts(Signed(weights << 8) >> 8) * static_cast<std::uint16_t>(two & 0xff) +
         Shorts(Signed(weights) >> 8) * static_cast<std::uint16_t>(two >> 8);
}

}  // namespace fourfold::core::portable
