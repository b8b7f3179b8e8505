#include <algorithm>
#include <cstring>

#include "amazons/eval/evaluator.hpp"

#include "plumbing/system/simd/portable.hpp"
// The order matters: what follows is compiled for that instruction set.
#include "amazons/eval/kernel.hpp"

fourfold::core::amazons::Evaluator::Kernel fourfold::core::amazons::portable_kernel() {
  return {portable::evaluate_amazons, portable::amazons_features};
}
