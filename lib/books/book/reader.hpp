#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "books/book/block_cache.hpp"

namespace fourfold::core {

/// A book of ours that goes to a fixed ply. Opening reads only the header; an index or block is
/// checked and decoded when first needed.
class BookReader final : public Book {
 public:
  BookReader(std::unique_ptr<FileContents> file, std::size_t cache_bytes);

  [[nodiscard]] Bounds probe(const Position& position) const override;

  [[nodiscard]] std::size_t cached_bytes() const { return cache_.bytes_held(); }

  /// In key order.
  void for_each_entry(int ply, const EntryVisitor& visit) const override;
  /// Decodes, past the cache, the blocks of a ply that may have keys from `first` to `last`.
  void for_each_block(int ply, const HuffmanKey& first, const HuffmanKey& last,
                      const std::function<void(const BlockHeader&, const Block&,
                                               std::string_view bytes)>& visit) const;
  void check_integrity() const override;

 private:
  struct Slot {
    std::string_view bytes;
    BlockCache::Slot cached;
  };

  struct Index {
    std::vector<BlockHeader> blocks;
    std::vector<Slot> slots;
  };

  struct Section {
    Index owned;
    std::atomic<Index*> index = nullptr;
  };

  Index& index_of(int ply) const;
  [[nodiscard]] Block decode(const Index& index, std::size_t block) const;

  std::unique_ptr<FileContents> file_;
  mutable std::vector<Section> sections_;
  mutable std::mutex indexing_;
  mutable BlockCache cache_;
};

}  // namespace fourfold::core
