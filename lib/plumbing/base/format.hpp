#pragma once

// Include this for fmt::format and fmt::join: the headers that have them vary with fmt's version.

#include <fmt/format.h>
#include <fmt/ranges.h>
