#include "books/book/reader.hpp"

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

/// The last block that does not start after the key, or else the first.
std::size_t block_of(const BlockIndex& index, const HuffmanKey& key) {
  return last_reached(index.blocks.size(),
                      [&](std::size_t block) { return index.blocks[block].first_key <= key; });
}

}  // namespace

BlockIndex::BlockIndex(const BookInfo& book, int ply, std::string_view section) {
  ByteReader in(section);
  blocks = decode_index(in, book.sections[ply - book.first_ply],
                        HuffmanKey::length(book.coverage.board(), ply));
  slots = std::vector<Slot>(blocks.size());
  for (std::size_t block = 0; block < blocks.size(); ++block)
    slots[block].bytes = in.take(blocks[block].bytes);
}

BookReader::BookReader(std::unique_ptr<FileContents> file, std::size_t cache_bytes)
    : SectionedBook(std::move(file), decode_header), cache_(cache_bytes, decoded_bytes(info())) {
  if (info().bytes <= kSmallBook) check_integrity();
}

Bounds BookReader::probe(const Position& position) const {
  return with_section(position.stones(), [&](BlockIndex& index) -> Bounds {
    if (index.blocks.empty()) return {};
    const HuffmanKey key = folded_huffman_key(position);
    const std::size_t block = block_of(index, key);
    const HuffmanKey offset = key - index.blocks[block].first_key;
    if (offset.high != 0 || offset.low >= Block::kKeySpan) return {};

    const auto score =
        cache_.find(index.slots[block].cached, block + position.stones(),
                    static_cast<std::uint64_t>(offset.low), [&] { return decode(index, block); });
    return score ? Bounds::of_value(*score, info().coverage.weak) : Bounds{};
  });
}

void BookReader::for_each_entry(int ply, const EntryVisitor& visit) const {
  with_section(ply, [&](const BlockIndex& index) {
    for (std::size_t block = 0; block < index.blocks.size(); ++block) {
      for (const std::uint64_t entry : decode(index, block).entries) {
        const HuffmanKey key = index.blocks[block].first_key + Block::offset_of(entry);
        visit(from_huffman_key(board(), ply, key), Block::score_of(entry));
      }
    }
  });
}

void BookReader::for_each_block(int ply, const HuffmanKey& first, const HuffmanKey& last,
                                const std::function<void(const BlockHeader&, const Block&,
                                                         std::string_view bytes)>& visit) const {
  with_section(ply, [&](const BlockIndex& index) {
    for (std::size_t block = block_of(index, first);
         block < index.blocks.size() && index.blocks[block].first_key <= last; ++block)
      visit(index.blocks[block], decode(index, block), index.slots[block].bytes);
  });
}

void BookReader::check_ply(int ply) const {
  with_section(ply, [](const BlockIndex& index) {
    for (std::size_t block = 0; block < index.blocks.size(); ++block)
      check_block(index.slots[block].bytes, index.blocks[block]);
  });
}

Block BookReader::decode(const BlockIndex& index, std::size_t block) const {
  Block decoded = decode_block(index.slots[block].bytes, index.blocks[block],
                               info().coverage.weak ? 1 : win_score(board(), 0));
  const HuffmanKey last = index.blocks[block].first_key + Block::offset_of(decoded.entries.back());
  require_in_file(block + 1 == index.blocks.size() || last < index.blocks[block + 1].first_key,
                  "two blocks overlap");
  return decoded;
}

}  // namespace fourfold::core
