#include "books/book/key_list.hpp"

#include <algorithm>
#include <type_traits>

namespace fourfold::core {
namespace {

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

std::size_t KeyList::count_below(const HuffmanKey& key) const {
  std::size_t count = 0;
  count_below({&key, 1}, {&count, 1});
  return count;
}

/// The searches go in step, so that their waits for memory overlap.
void KeyList::count_below(std::span<const HuffmanKey> sought, std::span<std::size_t> counts) const {
  std::ranges::fill(counts, 0);
  std::visit(
      [&](const auto& keys) {
        const auto* all = keys.data();
        for (std::size_t size = keys.size(); size > 0; size /= 2) {
          const std::size_t step = size - size / 2;
          for (std::size_t one = 0; one < sought.size(); ++one) {
            const bool is_below = all[counts[one] + step - 1] < narrowed_for(keys, sought[one]);
            counts[one] += step & -static_cast<std::size_t>(is_below);
            __builtin_prefetch(all + counts[one] + size / 4);
          }
        }
      },
      keys_);
}

std::optional<std::size_t> KeyList::find(const HuffmanKey& key, std::size_t guess) const {
  if (guess < size() && (*this)[guess] == key) return guess;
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
