#pragma once

// The headers of this folder are compiled once for each instruction set, in a namespace of its own.
// All that they use from elsewhere is included here, before the instruction set is switched on, so
// that no shared inline function is ever built with instructions that another path lacks.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "search/kernel.hpp"
#include "support/machine.hpp"
#include "support/pages.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define FOURFOLD_INLINE [[gnu::always_inline]] inline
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
