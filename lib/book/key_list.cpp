#include "book/key_list.hpp"

#include <algorithm>
#include <type_traits>

namespace fourfold {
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

template <class Keys>
void drop_repeats(Keys& keys) {
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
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

std::size_t KeyList::index_of(const HuffmanKey& key) const {
  return std::visit(
      [&](const auto& keys) {
        return static_cast<std::size_t>(
            std::lower_bound(keys.begin(), keys.end(), narrowed_for(keys, key)) - keys.begin());
      },
      keys_);
}

void KeyList::add(const HuffmanKey& key) {
  std::visit([&](auto& keys) { keys.push_back(narrowed_for(keys, key)); }, keys_);
}

void KeyList::sort() {
  std::visit(
      [](auto& keys) {
        std::sort(keys.begin(), keys.end());
        drop_repeats(keys);
      },
      keys_);
}

void KeyList::merge(const KeyList& other) {
  std::visit(
      [&]<class Keys>(Keys& keys) {
        const auto& more = std::get<Keys>(other.keys_);
        const auto middle = keys.insert(keys.end(), more.begin(), more.end());
        std::inplace_merge(keys.begin(), middle, keys.end());
        drop_repeats(keys);
      },
      keys_);
}

void KeyList::shrink_to_fit() {
  std::visit([](auto& keys) { keys.shrink_to_fit(); }, keys_);
}

}  // namespace fourfold
