#pragma once

#include "plumbing/system/simd/target.hpp"

#define FOURFOLD_ISA avx512
FOURFOLD_BEGIN_TARGET("avx2,bmi,bmi2,popcnt,avx512f,avx512vl,avx512dq,avx512bw,avx512vpopcntdq")

namespace fourfold::core::avx512 {

constexpr int kLanes = 8;
using U64s = std::uint64_t __attribute__((vector_size(64)));
using Ints = std::int64_t __attribute__((vector_size(64)));
using Shorts = std::uint16_t __attribute__((vector_size(64)));
using Quad = std::uint64_t __attribute__((vector_size(32)));

FOURFOLD_INLINE unsigned lane_bits(Ints mask) { return _mm512_movepi64_mask(__m512i(mask)); }
FOURFOLD_INLINE Ints popcount(U64s x) { return Ints(_mm512_popcnt_epi64(__m512i(x))); }

FOURFOLD_INLINE Shorts widen(const std::int8_t* bytes) {
  return Shorts(_mm512_cvtepi8_epi16(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes))));
}

constexpr bool kMultipliesBytes = true;
FOURFOLD_INLINE Shorts byte_products(std::uint16_t two, Shorts weights) {
  return Shorts(_mm512_maddubs_epi16(__m512i(Shorts{} + two), __m512i(weights)));
}

FOURFOLD_INLINE U64s glance(const std::atomic<std::uint64_t>* words) {
  return U64s(_mm512_load_si512(words));
}

FOURFOLD_INLINE bool any(Quad x) { return _mm256_testz_si256(__m256i(x), __m256i(x)) == 0; }

}  // namespace fourfold::core::avx512
