#include "game/search/kernel/prelude.hpp"

#ifdef __x86_64__
#include "plumbing/system/simd/avx2.hpp"
// The order matters: what follows is compiled for that instruction set.
#include "game/search/kernel/negamax.hpp"

FOURFOLD_END_TARGET

std::unique_ptr<fourfold::core::Kernel> fourfold::core::avx2::make_kernel(
    const KernelSetup& setup) {
  return make_negamax(setup);
}
#endif
