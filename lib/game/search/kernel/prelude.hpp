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

#include "game/search/kernel.hpp"
#include "game/search/network.hpp"
#include "game/search/shapes.hpp"
#include "plumbing/system/machine.hpp"
#include "plumbing/system/pages.hpp"
