#pragma once

// How checkpoints and the messages between ranks are encoded. A struct takes part through a
// function `members`, which lists them once for both directions. Other things travel as they lie in
// memory, which will do for messages only, since all ranks are of one release.

#include <cstring>
#include <optional>
#include <tuple>
#include <vector>

#include "plumbing/base/bytes.hpp"

namespace fourfold::core::checkpoint {

template <class Item>
void write(ByteWriter& out, const Item& item) {
  if constexpr (std::is_unsigned_v<Item>) {
    out.put_varint(item);
  } else if constexpr (std::is_trivially_copyable_v<Item>) {
    out.put_bytes({reinterpret_cast<const char*>(&item), sizeof item});
  } else if constexpr (requires { item.size(); }) {
    out.put_varint(item.size());
    for (const auto& element : item) write(out, element);
  } else if constexpr (requires { item.has_value(); }) {
    write(out, item.has_value());
    if (item) write(out, *item);
  } else {
    std::apply([&](auto&... parts) { (write(out, parts), ...); }, members(const_cast<Item&>(item)));
  }
}

/// The item must be empty before. Throws FormatError.
template <class Item>
void read(ByteReader& in, Item& item) {
  if constexpr (std::is_unsigned_v<Item>) {
    const std::uint64_t number = in.get_varint();
    item = static_cast<Item>(number);
    if (item != number) throw FormatError("a number in it is too large");
  } else if constexpr (std::is_trivially_copyable_v<Item>) {
    std::memcpy(static_cast<void*>(&item), in.take(sizeof item).data(), sizeof item);
  } else if constexpr (requires { item.size(); }) {
    for (std::uint64_t left = in.get_varint(); left > 0; --left)
      read(in, *item.insert(item.end(), typename Item::value_type()));
  } else if constexpr (requires { item.has_value(); }) {
    if (in.get_varint() != 0) read(in, item.emplace());
  } else {
    std::apply([&](auto&... parts) { (read(in, parts), ...); }, members(item));
  }
}

}  // namespace fourfold::core::checkpoint
