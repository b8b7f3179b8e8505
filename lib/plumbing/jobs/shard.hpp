#pragma once

#include <cstdint>

namespace fourfold::core {

/// The `number`-th of `count` parts of a job, counted from 1.
struct Shard {
  std::uint32_t number = 1;
  std::uint32_t count = 1;

  /// Items, counted from 0, are dealt out in turn.
  [[nodiscard]] bool takes(std::uint64_t item) const { return item % count == number - 1; }
  [[nodiscard]] std::uint64_t share_of(std::uint64_t items) const {
    return items / count + (items % count >= number ? 1 : 0);
  }
  bool operator==(const Shard&) const = default;
};

}  // namespace fourfold::core
