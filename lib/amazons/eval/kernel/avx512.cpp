#include "amazons/eval/evaluator.hpp"

#ifdef __x86_64__
#include "plumbing/system/simd/avx512.hpp"
// The order matters: what follows is compiled for that instruction set.
#include "amazons/eval/kernel/children.hpp"

FOURFOLD_END_TARGET

using fourfold::core::amazons::Evaluator;
const Evaluator::Kernel Evaluator::kAvx512 = avx512::amazons_kernel::kKernel;
#endif
