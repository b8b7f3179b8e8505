#include "game/search/kernel.hpp"

namespace fourfold::core {

std::unique_ptr<Kernel> make_kernel([[maybe_unused]] InstructionSet set, const KernelSetup& setup) {
#ifdef __x86_64__
  if (set == InstructionSet::kAvx512) return avx512::make_kernel(setup);
  if (set == InstructionSet::kAvx2) return avx2::make_kernel(setup);
#endif
  return portable::make_kernel(setup);
}

}  // namespace fourfold::core
