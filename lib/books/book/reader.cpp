#include "books/book/reader.hpp"

#include <algorithm>

namespace fourfold::core {
namespace {

/// Checking a book this small costs less than a millisecond, so it is done on opening.
constexpr std::size_t kSmallBook = 512 * kKiB;

std::size_t decoded_bytes(const BookInfo& header) {
  std::size_t bytes = 0;
  for (const SectionHeader& section : header.sections)
    bytes += DecodedBlock::bytes_for(section.entries, section.blocks);
  return bytes;
}

}  // namespace

BookReader::BookReader(std::unique_ptr<FileContents> file, std::size_t cache_bytes)
    : Book(naming_damage(file->name(), "book", [&] { return decode_header(*file); })),
      file_(std::move(file)),
      sections_(info().sections.size()),
      cache_(cache_bytes, decoded_bytes(info())) {
  if (info().bytes <= kSmallBook) BookReader::check_integrity();
}

Bounds BookReader::probe(const Position& position) const {
  if (position.stones() < info().first_ply || position.stones() > deepest_ply()) return {};
  Index& index = index_of(position.stones());
  if (index.blocks.empty()) return {};
  const HuffmanKey key = folded_huffman_key(position);
  const BlockHeader* header = last_reached<BlockHeader>(
      index.blocks, [&](const BlockHeader& block) { return block.first_key <= key; });
  const HuffmanKey offset = key - header->first_key;
  if (offset.high != 0 || offset.low >= Block::kKeySpan) return {};

  const auto block = static_cast<std::size_t>(header - index.blocks.data());
  const auto score =
      cache_.find(index.slots[block].cached, block + position.stones(),
                  static_cast<std::uint64_t>(offset.low), [&] { return decode(index, block); });
  return score ? Bounds::of_value(*score, info().coverage.weak) : Bounds{};
}

void BookReader::for_each_entry(int ply, const EntryVisitor& visit) const {
  const Index& index = index_of(ply);
  for (std::size_t block = 0; block < index.blocks.size(); ++block) {
    for (const std::uint64_t entry : decode(index, block).entries) {
      const HuffmanKey key = index.blocks[block].first_key + Block::offset_of(entry);
      visit(naming_damage(info().name, "book", [&] { return from_huffman_key(board(), ply, key); }),
            Block::score_of(entry));
    }
  }
}

void BookReader::for_each_block(int ply, const HuffmanKey& first, const HuffmanKey& last,
                                const std::function<void(const BlockHeader&, const Block&,
                                                         std::string_view bytes)>& visit) const {
  if (ply < info().first_ply || ply > deepest_ply()) return;
  const Index& index = index_of(ply);
  const auto after = std::ranges::upper_bound(index.blocks, first, {}, &BlockHeader::first_key);
  for (std::size_t block = std::max<std::ptrdiff_t>(after - index.blocks.begin() - 1, 0);
       block < index.blocks.size() && index.blocks[block].first_key <= last; ++block)
    visit(index.blocks[block], decode(index, block), index.slots[block].bytes);
}

void BookReader::check_integrity() const {
  for (int ply = info().first_ply; ply <= deepest_ply(); ++ply) {
    const Index& index = index_of(ply);
    for (std::size_t block = 0; block < index.blocks.size(); ++block) {
      naming_damage(info().name, "book",
                    [&] { check_block(index.slots[block].bytes, index.blocks[block]); });
    }
  }
}

BookReader::Index& BookReader::index_of(int ply) const {
  Section& section = sections_[ply - info().first_ply];
  if (Index* index = section.index.load(std::memory_order_acquire)) return *index;

  const std::lock_guard lock(indexing_);
  Index& index = section.owned;
  if (section.index != nullptr) return index;
  ByteReader in(info().section_in(file_->bytes(), ply));
  index.blocks = naming_damage(info().name, "book", [&] {
    return decode_index(in, info().sections[ply - info().first_ply],
                        HuffmanKey::length(board(), ply));
  });
  index.slots = std::vector<Slot>(index.blocks.size());
  for (std::size_t block = 0; block < index.blocks.size(); ++block) {
    index.slots[block].bytes = in.take(index.blocks[block].bytes);
  }
  section.index = &index;
  return index;
}

Block BookReader::decode(const Index& index, std::size_t block) const {
  return naming_damage(info().name, "book", [&] {
    Block decoded = decode_block(index.slots[block].bytes, index.blocks[block],
                                 info().coverage.weak ? 1 : win_score(board(), 0));
    const HuffmanKey last =
        index.blocks[block].first_key + Block::offset_of(decoded.entries.back());
    require_in_file(block + 1 == index.blocks.size() || last < index.blocks[block + 1].first_key,
                    "two blocks overlap");
    return decoded;
  });
}

}  // namespace fourfold::core
