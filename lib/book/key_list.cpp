#include "book/key_list.hpp"

#include <algorithm>
#include <type_traits>

namespace fourfold::core {
namespace {

HuffmanKey widened(std::uint64_t key) { return {0, key}; }
HuffmanKey widened(const HuffmanKey& key) { return key; }

template <class Key>
Key narrowed_for(const std::vector<Key>& /*keys*/, const HuffmanKey& key) {
  if constexpr (std::is_integral_v<Key>) {
    return static_cast<Key>(key.low);
  } else {
    return key;
  }
}

}  // namespace

KeyList::KeyList(int key_bits) {
  if (bytes_per_key(key_bits) == sizeof(HuffmanKey)) keys_ = std::vector<HuffmanKey>();
}

std::size_t KeyList::size() const {
  return std::visit([](const auto& keys) { return keys.size(); }, keys_);
}

HuffmanKey KeyList::operator[](std::size_t index) const {
  return std::visit([&](const auto& keys) { return widened(keys[index]); }, keys_);
}

std::size_t KeyList::count_below(const HuffmanKey& key) const {
  return std::visit(
      [&](const auto& keys) {
        return static_cast<std::size_t>(
            std::lower_bound(keys.begin(), keys.end(), narrowed_for(keys, key)) - keys.begin());
      },
      keys_);
}

std::optional<std::size_t> KeyList::find(const HuffmanKey& key) const {
  const std::size_t index = count_below(key);
  return index < size() && (*this)[index] == key ? std::optional(index) : std::nullopt;
}

void KeyList::add(const HuffmanKey& key) {
  std::visit([&](auto& keys) { keys.push_back(narrowed_for(keys, key)); }, keys_);
}

void KeyList::add(const KeyList& more) {
  std::visit(
      [&]<class Keys>(Keys& keys) {
        const auto& others = std::get<Keys>(more.keys_);
        keys.insert(keys.end(), others.begin(), others.end());
      },
      keys_);
}

void KeyList::sort() {
  std::visit(
      [](auto& keys) {
        if (!std::is_sorted(keys.begin(), keys.end())) std::sort(keys.begin(), keys.end());
        keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
      },
      keys_);
}

void KeyList::reserve(std::size_t size) {
  std::visit([&](auto& keys) { keys.reserve(size); }, keys_);
}

void KeyList::keep_first(std::size_t size) {
  std::visit([&](auto& keys) { keys.resize(std::min(size, keys.size())); }, keys_);
}

}  // namespace fourfold::core
