#include <algorithm>
#include <cstring>
#include <utility>

#include "amazons/exact/scout.hpp"

#include "plumbing/system/simd/portable.hpp"
// The order matters: what follows is compiled for that instruction set.
#include "amazons/exact/scout_kernel.hpp"

fourfold::core::amazons::Scout::Kernel fourfold::core::amazons::portable_scout() {
  return {portable::wins_at_once, portable::foresee, portable::features_of_test};
}
