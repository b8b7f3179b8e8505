#include <algorithm>
#include <cstring>
#include <utility>

#include "amazons/exact/scout.hpp"

#ifdef __x86_64__
#include "plumbing/system/simd/avx512.hpp"
// The order matters: what follows is compiled for that instruction set.
#include "amazons/exact/scout_kernel.hpp"

FOURFOLD_END_TARGET

fourfold::core::amazons::Scout::Kernel fourfold::core::amazons::avx512_scout() {
  return {avx512::wins_at_once, avx512::foresee, avx512::features_of_test};
}
#endif
