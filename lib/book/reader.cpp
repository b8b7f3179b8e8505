#include "book/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace fourfold {
namespace {

/// Checking a book this small costs less than a millisecond, so it is done on opening.
constexpr std::size_t kSmallBook = 512 * kKiB;

BookHeader header_of(const FileContents& file) {
  ByteReader in(file.bytes());
  return naming_damage(file.name(), "book", [&] { return decode_header(in); });
}

/// The last element for which `is_reached` holds, or the first. It has no branch to mispredict.
template <class T, class Test>
const T* last_reached(std::span<const T> sorted, const Test& is_reached) {
  const T* base = sorted.data();
  for (std::size_t size = sorted.size(); size > 1; size -= size / 2)
    base += size / 2 * static_cast<std::size_t>(is_reached(base[size / 2]));
  return base;
}

/// Asks for all the cache lines at once.
std::span<const std::uint64_t> prefetched(std::span<const std::uint64_t> words) {
  for (std::size_t word = 0; word < words.size(); word += 8) __builtin_prefetch(&words[word]);
  __builtin_prefetch(&words.back());
  return words;
}

}  // namespace

BookReader::BookReader(std::unique_ptr<FileContents> file, std::size_t cache_bytes)
    : BookReader(file, header_of(*file), cache_bytes) {}

BookReader::BookReader(std::unique_ptr<FileContents>& file, BookHeader header,
                       std::size_t cache_bytes)
    : Book({file->name(), fmt::format("fourfold, version {}", kBookVersion), header.coverage,
            header.coverage.root.stones(), header.complete, header.imported}),
      file_(std::move(file)),
      header_(std::move(header)),
      sections_(header_.sections.size()),
      cache_room_(static_cast<std::int64_t>(cache_bytes)) {
  std::size_t end = file_bytes();
  for (std::size_t section = sections_.size(); section-- > 0;) {
    end -= header_.sections[section].bytes;
    sections_[section].bytes = file_->bytes().substr(end, header_.sections[section].bytes);
  }
  if (file_bytes() <= kSmallBook) check_integrity();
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
  const Decoded* decoded = index.slots[block].decoded.load(std::memory_order_acquire);
  return decoded != nullptr ? find_in(*decoded, static_cast<std::uint64_t>(offset.low))
                            : decode_and_find(index, block, static_cast<std::uint64_t>(offset.low));
}

void BookReader::for_each_entry(int ply,
                                const std::function<void(const Position&, int)>& visit) const {
  const Index& index = index_of(ply);
  for (std::size_t block = 0; block < index.blocks.size(); ++block) {
    for (const std::uint64_t entry : decode(index, block).entries) {
      const HuffmanKey key = index.blocks[block].first_key + Block::offset_of(entry);
      visit(naming_damage(info().name, "book", [&] { return from_huffman_key(board(), ply, key); }),
            Block::score_of(entry));
    }
  }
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
  ByteReader in(section.bytes);
  index.blocks = naming_damage(info().name, "book", [&] {
    return decode_index(in, header_.sections[ply - info().first_ply],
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
    if (block + 1 < index.blocks.size() && last >= index.blocks[block + 1].first_key) {
      throw FormatError("two blocks overlap");
    }
    return decoded;
  });
}

BookReader::Decoded::Decoded(Block block) : entries(std::move(block.entries)) {
  for (std::size_t entry = 0; entry < entries.size(); entry += kRun)
    run_starts.push_back(entries[entry]);
}

Bounds BookReader::find_in(const Decoded& block, std::uint64_t offset) const {
  const auto is_reached = [&](std::uint64_t other) { return Block::offset_of(other) <= offset; };
  const std::size_t first =
      (last_reached(std::span(block.run_starts), is_reached) - block.run_starts.data()) *
      Decoded::kRun;
  const auto run = std::span(block.entries)
                       .subspan(first, std::min(Decoded::kRun, block.entries.size() - first));
  const std::uint64_t entry = *last_reached(prefetched(run), is_reached);
  if (Block::offset_of(entry) != offset) return {};
  const int score = Block::score_of(entry);
  return info().coverage.weak ? Bounds::of_outcome(score) : Bounds::exactly(score);
}

/// A cached block is never dropped, since another thread may be reading it.
Bounds BookReader::decode_and_find(Index& index, std::size_t block, std::uint64_t offset) const {
  Slot& slot = index.slots[block];
  Spare& spare = spares_[block % spares_.size()];
  const std::lock_guard lock(spare.mutex);
  if (slot.owned) return find_in(*slot.owned, offset);
  if (spare.slot == &slot) return find_in(spare.block, offset);

  Decoded decoded(decode(index, block));
  const auto bytes = static_cast<std::int64_t>(
      (decoded.entries.size() + decoded.run_starts.size()) * sizeof(std::uint64_t));
  if ((cache_room_ -= bytes) >= 0) {
    slot.owned = std::make_unique<Decoded>(std::move(decoded));
    slot.decoded = slot.owned.get();
    return find_in(*slot.owned, offset);
  }
  spare.block = std::move(decoded);
  spare.slot = &slot;
  return find_in(spare.block, offset);
}

}  // namespace fourfold
