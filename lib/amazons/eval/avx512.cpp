#include <algorithm>
#include <cstring>

#include "amazons/eval/evaluator.hpp"

#ifdef __x86_64__
#include "plumbing/system/simd/avx512.hpp"
// The order matters: what follows is compiled for that instruction set.
#include "amazons/eval/kernel.hpp"

FOURFOLD_END_TARGET

fourfold::core::amazons::Evaluator::Kernel fourfold::core::amazons::avx512_kernel() {
  return {avx512::evaluate_amazons, avx512::amazons_features};
}
#endif
