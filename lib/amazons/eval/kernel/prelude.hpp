#pragma once

// All that the kernel uses from elsewhere, which must come before an instruction set is switched
// on.

#include <cstring>
#include <utility>

#include "amazons/eval/areas.hpp"
#include "amazons/eval/evaluator.hpp"
