#include "plumbing/system/instruction_set.hpp"

#include <array>

#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/system/machine.hpp"

namespace fourfold::core {

std::string_view name_of(InstructionSet set) {
  constexpr std::array kNames{"portable", "avx2", "avx512"};
  return kNames.at(static_cast<std::size_t>(set));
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
  const std::string_view wanted = environment("FOURFOLD_ISA");
  if (wanted.empty()) return sets.back();
  std::string names;
  for (const InstructionSet set : sets) {
    if (name_of(set) == wanted) return set;
    names += fmt::format(" {}", name_of(set));
  }
  throw InputError(
      fmt::format("FOURFOLD_ISA is {}, but this processor runs only:{}", quote(wanted), names));
}

}  // namespace fourfold::core
