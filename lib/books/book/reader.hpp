#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "books/book/block_cache.hpp"

namespace fourfold::core {

/// A book in our own format. Opening reads only the header; an index or block is checked and
/// decoded when first needed.
class BookReader final : public Book {
 public:
  BookReader(std::unique_ptr<FileContents> file, std::size_t cache_bytes);

  [[nodiscard]] Bounds probe(const Position& position) const override;

  [[nodiscard]] const BookHeader& header() const { return header_; }
  [[nodiscard]] std::size_t file_bytes() const { return file_->bytes().size(); }
  [[nodiscard]] std::size_t cached_bytes() const { return cache_.bytes_held(); }

  /// Visits a ply's positions and scores in key order.
  void for_each_entry(int ply, const std::function<void(const Position&, int)>& visit) const;
  /// Decodes, past the cache, the blocks of a ply that may have keys from `first` to `last`.
  void for_each_block(int ply, const HuffmanKey& first, const HuffmanKey& last,
                      const std::function<void(const BlockHeader&, const Block&,
                                               std::string_view bytes)>& visit) const;
  /// Checks every checksum.
  void check_integrity() const;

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
    std::string_view bytes;
    Index owned;
    std::atomic<Index*> index = nullptr;
  };

  BookReader(std::unique_ptr<FileContents>& file, BookHeader header, std::size_t cache_bytes);

  Index& index_of(int ply) const;
  [[nodiscard]] Block decode(const Index& index, std::size_t block) const;

  std::unique_ptr<FileContents> file_;
  BookHeader header_;
  mutable std::vector<Section> sections_;
  mutable std::mutex indexing_;
  mutable BlockCache cache_;
};

}  // namespace fourfold::core
