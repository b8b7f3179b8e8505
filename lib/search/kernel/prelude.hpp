#pragma once

// All that the headers of this folder use from elsewhere; see system/simd/target.hpp.

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "search/kernel.hpp"
#include "search/network.hpp"
#include "system/machine.hpp"
#include "system/pages.hpp"
