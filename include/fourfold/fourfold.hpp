#pragma once

// The C++ interface of fourfold. What this folder declares keeps working in later releases.

#include "fourfold/arrays.hpp"
#include "fourfold/book.hpp"
#include "fourfold/error.hpp"
#include "fourfold/play.hpp"
#include "fourfold/position.hpp"
#include "fourfold/progress.hpp"
#include "fourfold/solver.hpp"

namespace fourfold {
using namespace v1;
}
