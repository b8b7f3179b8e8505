#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "game/connect4/huffman.hpp"

namespace fourfold::core {

/// A sorted set of Huffman keys of one length, in 8 bytes each where they fit.
class KeyList {
 public:
  explicit KeyList(int key_bits);
  static std::size_t bytes_per_key(int key_bits) {
    return key_bits <= 64 ? sizeof(std::uint64_t) : sizeof(HuffmanKey);
  }

  [[nodiscard]] std::size_t size() const {
    return std::visit([](const auto& keys) { return keys.size(); }, keys_);
  }
  HuffmanKey operator[](std::size_t index) const {
    return keys_.index() == 0 ? HuffmanKey{0, std::get<0>(keys_)[index]}
                              : std::get<1>(keys_)[index];
  }
  /// How many of the keys are below this one.
  [[nodiscard]] std::size_t count_below(const HuffmanKey& key) const;
  /// The same for several keys, which is quicker than one after the other.
  void count_below(std::span<const HuffmanKey> sought, std::span<std::size_t> counts) const;
  /// Where the key is. That is found at once if it is at the index `guess`.
  [[nodiscard]] std::optional<std::size_t> find(const HuffmanKey& key,
                                                std::size_t guess = SIZE_MAX) const;

  /// Keys may be added in any order and more than once, but then need a `sort`.
  void add(const HuffmanKey& key);
  void add(const KeyList& more);
  void sort();
  void reserve(std::size_t size);
  void keep_first(std::size_t size);

 private:
  std::variant<std::vector<std::uint64_t>, std::vector<HuffmanKey>> keys_;
};

}  // namespace fourfold::core
