#pragma once

// Code that is compiled once for each instruction set includes, in this order: all that it uses
// from elsewhere; one header of this folder, which switches the instruction set on and names it in
// FOURFOLD_ISA; and its own headers, in that namespace. So no shared inline function is ever built
// with instructions that another path lacks.

#include <atomic>
#include <bit>
#include <cstdint>

#ifdef __x86_64__
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm__)
#include <wasm_simd128.h>
#endif

// A build for checking would take minutes over the huge functions that forced inlining makes.
#ifdef NDEBUG
#define FOURFOLD_INLINE [[gnu::always_inline]] inline
#else
#define FOURFOLD_INLINE inline
#endif
#define FOURFOLD_PRAGMA(text) _Pragma(#text)

#ifdef __clang__
#define FOURFOLD_BEGIN_TARGET(features) \
  FOURFOLD_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define FOURFOLD_END_TARGET FOURFOLD_PRAGMA(clang attribute pop)
#else
#define FOURFOLD_BEGIN_TARGET(features) \
  FOURFOLD_PRAGMA(GCC push_options) FOURFOLD_PRAGMA(GCC target(features))
#define FOURFOLD_END_TARGET FOURFOLD_PRAGMA(GCC pop_options)
#endif
