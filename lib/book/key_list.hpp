#pragma once

#include <cstddef>
#include <cstdint>
#include <variant>
#include <vector>

#include "connect4/huffman.hpp"

namespace fourfold {

/// A sorted set of Huffman keys of one length, in 8 bytes each where they fit.
class KeyList {
 public:
  explicit KeyList(int key_bits);
  static std::size_t bytes_per_key(int key_bits) {
    return key_bits <= 64 ? sizeof(std::uint64_t) : sizeof(HuffmanKey);
  }

  [[nodiscard]] std::size_t size() const;
  HuffmanKey operator[](std::size_t index) const;
  /// The key must be in the list.
  [[nodiscard]] std::size_t index_of(const HuffmanKey& key) const;

  /// Keys may be added in any order and more than once, but then need a `sort`.
  void add(const HuffmanKey& key);
  void sort();
  /// Joins in a sorted list of keys of the same length.
  void merge(const KeyList& other);
  void shrink_to_fit();

 private:
  std::variant<std::vector<std::uint64_t>, std::vector<HuffmanKey>> keys_;
};

}  // namespace fourfold
