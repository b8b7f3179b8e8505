#include "plumbing/system/instruction_set.hpp"

#include <cstdlib>
#include <string>

#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {

std::string_view name_of(InstructionSet set) {
  switch (set) {
    case InstructionSet::kAvx512: return "avx512";
    case InstructionSet::kAvx2: return "avx2";
    default: return "portable";
  }
}

std::vector<InstructionSet> supported_instruction_sets() {
  std::vector sets{InstructionSet::kPortable};
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
    sets.push_back(InstructionSet::kAvx2);
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vpopcntdq")) {
      sets.push_back(InstructionSet::kAvx512);
    }
  }
#endif
  return sets;
}

InstructionSet preferred_instruction_set() {
  const auto sets = supported_instruction_sets();
  const char* wanted = std::getenv("FOURFOLD_ISA");
  if (wanted == nullptr || *wanted == '\0') return sets.back();
  std::string names;
  for (const InstructionSet set : sets) {
    if (name_of(set) == wanted) return set;
    names += fmt::format(" {}", name_of(set));
  }
  throw InputError(
      fmt::format("FOURFOLD_ISA is {}, but this processor runs only:{}", quote(wanted), names));
}

}  // namespace fourfold::core
