#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "book/format.hpp"

namespace fourfold {

/// A book in our own format. Opening reads only the header; an index or block is checked and
/// decoded when first needed, and a probe of a block that is kept decoded takes no lock.
class BookReader final : public Book {
 public:
  BookReader(std::unique_ptr<FileContents> file, std::size_t cache_bytes);

  [[nodiscard]] Bounds probe(const Position& position) const override;

  [[nodiscard]] const BookHeader& header() const { return header_; }
  [[nodiscard]] std::size_t file_bytes() const { return file_->bytes().size(); }

  /// Visits a ply's positions and scores in key order.
  void for_each_entry(int ply, const std::function<void(const Position&, int)>& visit) const;
  /// Checks every checksum.
  void check_integrity() const;

 private:
  /// A block, and every few of its entries again. Those stay in the processor's caches, so a probe
  /// waits for memory once and not at each step.
  struct Decoded {
    static constexpr std::size_t kRun = 32;

    explicit Decoded(Block block = {});

    std::vector<std::uint64_t> entries;
    std::vector<std::uint64_t> run_starts;
  };

  struct Slot {
    std::string_view bytes;
    std::unique_ptr<Decoded> owned;
    std::atomic<const Decoded*> decoded = nullptr;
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

  /// Once the cache is full, the latest few blocks are held here instead.
  struct Spare {
    std::mutex mutex;
    const Slot* slot = nullptr;
    Decoded block;
  };

  BookReader(std::unique_ptr<FileContents>& file, BookHeader header, std::size_t cache_bytes);

  Index& index_of(int ply) const;
  [[nodiscard]] Block decode(const Index& index, std::size_t block) const;
  [[nodiscard]] Bounds find_in(const Decoded& block, std::uint64_t offset) const;
  Bounds decode_and_find(Index& index, std::size_t block, std::uint64_t offset) const;

  std::unique_ptr<FileContents> file_;
  BookHeader header_;
  mutable std::vector<Section> sections_;
  mutable std::mutex indexing_;
  mutable std::array<Spare, 64> spares_;
  mutable std::atomic<std::int64_t> cache_room_;
};

}  // namespace fourfold
