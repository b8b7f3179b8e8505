#include "amazons/eval/evaluator.hpp"

#include "plumbing/system/simd/portable.hpp"
// The order matters: what follows is compiled for that instruction set.
#include "amazons/eval/kernel/children.hpp"

using fourfold::core::amazons::Evaluator;
const Evaluator::Kernel Evaluator::kPortable = portable::amazons_kernel::kKernel;
