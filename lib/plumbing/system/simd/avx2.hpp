#pragma once

#include "plumbing/system/simd/target.hpp"

#define FOURFOLD_ISA avx2
FOURFOLD_BEGIN_TARGET("avx2,bmi,bmi2,popcnt")

namespace fourfold::core::avx2 {

constexpr int kLanes = 4;
using U64s = std::uint64_t __attribute__((vector_size(32)));
using Ints = std::int64_t __attribute__((vector_size(32)));
using Shorts = std::uint16_t __attribute__((vector_size(32)));
using Quad = U64s;

FOURFOLD_INLINE unsigned lane_bits(Ints mask) { return _mm256_movemask_pd(__m256d(mask)); }

FOURFOLD_INLINE Ints popcount(U64s x) {
  constexpr std::uint64_t kNibbles = 0x0f0f0f0f0f0f0f0f;
  const __m256i bits_in_nibble =
      _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  const __m256i bits_in_byte = _mm256_shuffle_epi8(bits_in_nibble, __m256i(x & kNibbles)) +
                               _mm256_shuffle_epi8(bits_in_nibble, __m256i(x >> 4 & kNibbles));
  return Ints(_mm256_sad_epu8(bits_in_byte, __m256i{}));
}

FOURFOLD_INLINE Shorts widen(const std::int8_t* bytes) {
  return Shorts(_mm256_cvtepi8_epi16(_mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes))));
}

constexpr bool kMultipliesBytes = true;
FOURFOLD_INLINE Shorts byte_products(std::uint16_t two, Shorts weights) {
  return Shorts(_mm256_maddubs_epi16(__m256i(Shorts{} + two), __m256i(weights)));
}

FOURFOLD_INLINE U64s glance(const std::atomic<std::uint64_t>* words) {
  return U64s(_mm256_load_si256(reinterpret_cast<const __m256i*>(words)));
}

FOURFOLD_INLINE bool any(Quad x) { return _mm256_testz_si256(__m256i(x), __m256i(x)) == 0; }

}  // namespace fourfold::core::avx2
