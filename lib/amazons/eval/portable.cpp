#include <algorithm>

#include "amazons/eval/evaluator.hpp"

#include "system/simd/portable.hpp"
// The order matters: what follows is compiled for that instruction set.
#include "amazons/eval/kernel.hpp"

fourfold::amazons::Evaluator::Kernel fourfold::amazons::portable_kernel() {
  return {portable::evaluate_amazons, portable::amazons_features};
}
