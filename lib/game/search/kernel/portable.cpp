#include "game/search/kernel/prelude.hpp"

#include "plumbing/system/simd/portable.hpp"
// The order matters: what follows is compiled for that instruction set.
#include "game/search/kernel/negamax.hpp"

std::unique_ptr<fourfold::core::Kernel> fourfold::core::portable::make_kernel(
    const KernelSetup& setup) {
  return make_negamax(setup);
}
