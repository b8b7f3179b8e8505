#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace fourfold::v1 {

struct Progress {
  std::string stage;
  std::uint64_t done = 0;
  std::uint64_t total = 0;  ///< 0 if unknown.
};

/// Called on the caller's thread, about fifty times a second while a call lasts. To cancel the call
/// it returns false, or throws. It must not use the solver that it observes.
using Observer = std::function<bool(const Progress&)>;

}  // namespace fourfold::v1
