#pragma once

#include <string_view>
#include <vector>

namespace fourfold::core {

/// The builds of the vector code that one binary holds.
enum class InstructionSet { kPortable, kAvx2, kAvx512 };

std::string_view name_of(InstructionSet set);

/// Those that this processor runs, slowest first.
std::vector<InstructionSet> supported_instruction_sets();

/// The one named by the environment variable FOURFOLD_ISA, or else the fastest. Throws InputError
/// if the variable names one that this processor lacks.
InstructionSet preferred_instruction_set();

}  // namespace fourfold::core
