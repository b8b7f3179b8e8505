#pragma once

#include "books/book/block_cache.hpp"
#include "books/book/sectioned_book.hpp"

namespace fourfold::core {

/// The blocks of one ply: where each is in the file, and where the cache keeps it.
struct BlockIndex {
  struct Slot {
    std::string_view bytes;
    BlockCache::Slot cached;
  };

  BlockIndex(const BookInfo& book, int ply, std::string_view section);

  std::vector<BlockHeader> blocks;
  std::vector<Slot> slots;
};

/// A book of ours that goes to a fixed ply. A block is checked and decoded when first needed.
class BookReader final : public SectionedBook<BlockIndex> {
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
  void check_ply(int ply) const override;

 private:
  [[nodiscard]] Block decode(const BlockIndex& index, std::size_t block) const;

  mutable BlockCache cache_;
};

}  // namespace fourfold::core
