#pragma once

#include "plumbing/base/error.hpp"
#include "plumbing/base/text.hpp"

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

/// `2/8`. Throws InputError.
inline Shard parse_shard(std::string_view text) {
  const std::size_t slash = text.find('/');
  const Shard shard{parse_number<std::uint32_t>(text.substr(0, slash)).value_or(0),
                    parse_number<std::uint32_t>(text.substr(slash + 1)).value_or(0)};
  if (slash != std::string_view::npos && shard.number >= 1 && shard.number <= shard.count)
    return shard;
  throw InputError(quote(text) + " is not a part such as 2/8, counted from 1");
}

}  // namespace fourfold::core
