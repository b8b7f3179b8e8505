#include "amazons/eval/evaluator.hpp"

namespace fourfold::core::amazons {
namespace {

Evaluator::Kernel kernel_for([[maybe_unused]] InstructionSet set) {
#ifdef __x86_64__
  if (set == InstructionSet::kAvx512) return avx512_kernel();
  if (set == InstructionSet::kAvx2) return avx2_kernel();
#endif
  return portable_kernel();
}

}  // namespace

const Network& tuned_network() {
  static constexpr Network kNetwork{{{
#include "amazons/eval/network.inc"
  }}};
  return kNetwork;
}

Evaluator::Evaluator(const Network& network, InstructionSet set)
    : network_(&network), kernel_(kernel_for(set)) {}

Value Evaluator::evaluate(const State& state) const {
  const Snapshot snapshot = Snapshot::of(state);
  Value value = 0;
  evaluate({&snapshot, 1}, &value);
  return value;
}

}  // namespace fourfold::core::amazons
