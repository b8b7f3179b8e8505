#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "connect4/huffman.hpp"

namespace fourfold::core {

/// A sorted set of Huffman keys of one length, in 8 bytes each where they fit.
class KeyList {
 public:
  explicit KeyList(int key_bits);
  static std::size_t bytes_per_key(int key_bits) {
    return key_bits <= 64 ? sizeof(std::uint64_t) : sizeof(HuffmanKey);
  }

  [[nodiscard]] std::size_t size() const;
  HuffmanKey operator[](std::size_t index) const;
  /// How many of the keys are below this one.
  [[nodiscard]] std::size_t count_below(const HuffmanKey& key) const;
  [[nodiscard]] std::optional<std::size_t> find(const HuffmanKey& key) const;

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
