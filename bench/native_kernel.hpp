#pragma once

// Chooses the best instruction set that the build allows. The file that includes this ends with
// FOURFOLD_END_NATIVE.

#include "game/search/kernel/prelude.hpp"

#ifdef __AVX512VPOPCNTDQ__
#include "plumbing/system/simd/avx512.hpp"
#define FOURFOLD_END_NATIVE FOURFOLD_END_TARGET
#else
#include "plumbing/system/simd/portable.hpp"
#define FOURFOLD_END_NATIVE
#endif
