#include <algorithm>
#include <cstring>

#include "amazons/eval/evaluator.hpp"

#ifdef __x86_64__
#include "plumbing/system/simd/avx2.hpp"
// The order matters: what follows is compiled for that instruction set.
#include "amazons/eval/kernel.hpp"

FOURFOLD_END_TARGET

fourfold::core::amazons::Evaluator::Kernel fourfold::core::amazons::avx2_kernel() {
  return {avx2::evaluate_amazons, avx2::amazons_features};
}
#endif
