#pragma once

// How checkpoints and the messages between ranks are encoded. A struct takes part through a
// function `members`, which lists them once for both directions. Other things travel as they lie in
// memory, which will do for messages only, since all ranks are of one release.

#include <cstring>
#include <optional>
#include <tuple>
#include <vector>

#include "plumbing/base/bytes.hpp"

namespace fourfold::core {

template <class Item>
void put_item(ByteWriter& out, const Item& item) {
  if constexpr (std::is_unsigned_v<Item>) {
    out.put_varint(item);
  } else if constexpr (std::is_trivially_copyable_v<Item>) {
    out.put_bytes({reinterpret_cast<const char*>(&item), sizeof item});
  } else if constexpr (requires { item.size(); }) {
    out.put_varint(item.size());
    for (const auto& element : item) put_item(out, element);
  } else if constexpr (requires { item.has_value(); }) {
    put_item(out, item.has_value());
    if (item) put_item(out, *item);
  } else {
    std::apply([&](auto&... parts) { (put_item(out, parts), ...); },
               members(const_cast<Item&>(item)));
  }
}

/// The item must be empty before. Throws FormatError.
template <class Item>
void get_item(ByteReader& in, Item& item) {
  if constexpr (std::is_unsigned_v<Item>) {
    const std::uint64_t number = in.get_varint();
    item = static_cast<Item>(number);
    if (item != number) throw FormatError("a number in it is too large");
  } else if constexpr (std::is_trivially_copyable_v<Item>) {
    std::memcpy(static_cast<void*>(&item), in.take(sizeof item).data(), sizeof item);
  } else if constexpr (requires { item.size(); }) {
    for (std::uint64_t left = in.get_varint(); left > 0; --left)
      get_item(in, *item.insert(item.end(), typename Item::value_type()));
  } else if constexpr (requires { item.has_value(); }) {
    if (in.get_varint() != 0) get_item(in, item.emplace());
  } else {
    std::apply([&](auto&... parts) { (get_item(in, parts), ...); }, members(item));
  }
}

std::string encode_message(const auto& message) {
  ByteWriter out;
  put_item(out, message);
  return out.bytes();
}

template <class Message>
Message decode_message(std::string_view bytes) {
  ByteReader in(bytes);
  Message message;
  get_item(in, message);
  return message;
}

}  // namespace fourfold::core
