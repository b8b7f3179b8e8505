#include "books/book/format.hpp"

#include <algorithm>
#include <cstdlib>

#include "plumbing/base/compression.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

constexpr int kPartialFlag = 1;
constexpr int kImportedFlag = 2;
constexpr int kZstdLevel = 19;

void write_root(ByteWriter& out, const Root& root) {
  out.put(root.ply, 1);
  out.put(root.position.stones(), 1);
  write_key(out, folded_huffman_key(root.position),
            HuffmanKey::length(root.position.board(), root.position.stones()));
  out.put(root.moves.size(), 1);
  for (const int column : root.moves) out.put(column, 1);
}

Root read_root(ByteReader& in, Board board, int version) {
  const int ply = in.get_byte();
  const int stones = in.get_byte();
  require_in_file(stones <= ply && ply <= board.cells(), "its header is impossible");
  const HuffmanKey key = read_key(in, HuffmanKey::length(board, stones));
  Root root{from_huffman_key(board, stones, key), ply};
  if (version == 1) return root;
  root.moves.resize(in.get_byte());
  Position reached(board);
  for (int& column : root.moves) {
    column = in.get_byte();
    require_in_file(column < board.width() && reached.has_room(column),
                    "a root's moves are impossible");
    reached.play(column);
  }
  require_in_file(root.moves.empty() || reached.folded_key() == root.position.folded_key(),
                  "a root's moves lead elsewhere");
  return root;
}

}  // namespace

void write_key(ByteWriter& out, const HuffmanKey& key, int bits) {
  for (int bit = (bits - 1) / 8 * 8; bit >= 0; bit -= 8) {
    out.put(static_cast<std::uint64_t>(bit < 128 ? key.low >> bit : key.high >> (bit - 128)), 1);
  }
}

HuffmanKey read_key(ByteReader& in, int bits) {
  HuffmanKey key;
  for (int bit = 0; bit < bits; bit += 8) key.append(in.get(1), 8);
  return key;
}

void write_coverage(ByteWriter& out, const Coverage& coverage) {
  const Board board = coverage.board();
  const int kind =
      (board.has_usual_lines() ? 0 : board.line_length() << 4) + (coverage.weak ? 1 : 0);
  for (const int field : {board.width(), board.height(), kind}) out.put(field, 1);
  out.put(coverage.roots.size(), 2);
  for (const Root& root : coverage.roots) write_root(out, root);
}

Coverage read_coverage(ByteReader& in, int version) {
  const int width = in.get_byte();
  const int height = in.get_byte();
  const int kind = in.get_byte();
  const int length = kind < 16 ? Board().line_length() : kind >> 4;
  const std::uint64_t count = version > 1 ? in.get(2) : 1;
  require_in_file(Board::is_supported(width, height, length), "its board size is impossible");
  require_in_file(kind % 16 <= 1 && count >= 1 && count <= Coverage::kMostRoots,
                  "its header is impossible");
  std::vector<Root> roots;
  while (roots.size() < count)
    roots.push_back(read_root(in, Board(width, height, length), version));
  return {std::move(roots), kind % 16 == 1};
}

std::string encode_header(const BookInfo& header) {
  ByteWriter out;
  kBookSignature.write(out);
  out.put((header.complete ? 0 : kPartialFlag) | (header.imported ? kImportedFlag : 0), 1);
  write_coverage(out, header.coverage);
  for (const SectionHeader& section : header.sections) {
    for (const std::uint64_t field :
         {section.entries, section.blocks, section.bytes, section.census.won, section.census.drawn,
          section.census.lost}) {
      out.put_varint(field);
    }
  }
  out.seal();
  return out.bytes();
}

BookInfo decode_header(const FileContents& file) {
  ByteReader in(file.bytes());
  const int version = kBookSignature.check(in);
  const int flags = in.get_byte();
  BookInfo header{.name = file.name(),
                  .format = fmt::format("fourfold, version {}", version),
                  .coverage = read_coverage(in, version),
                  .complete = (flags & kPartialFlag) == 0,
                  .imported = (flags & kImportedFlag) != 0,
                  .bytes = file.bytes().size()};
  header.first_ply = header.coverage.first_ply();
  for (int ply = header.first_ply; ply <= header.coverage.ply; ++ply) {
    header.sections.push_back({in.get_varint(),
                               in.get_varint(),
                               in.get_varint(),
                               {in.get_varint(), in.get_varint(), in.get_varint()}});
  }
  end_header(in, header);
  require_in_file(flags <= (kPartialFlag | kImportedFlag), "its header has unknown flags");
  return header;
}

void end_header(ByteReader& in, const BookInfo& header) {
  in.check_seal("its header");
  for (const SectionHeader& section : header.sections) in.take(section.bytes);
  require_in_file(in.remaining() == 0, "it has bytes after its end");
}

std::string encode_index(const std::vector<BlockHeader>& blocks, int key_bits) {
  ByteWriter out;
  for (const BlockHeader& block : blocks) {
    write_key(out, block.first_key, key_bits);
    out.put(block.entries, 2);
    out.put(block.bytes, 4);
    out.put(block.checksum, 4);
  }
  out.seal();
  return out.bytes();
}

std::vector<BlockHeader> decode_index(ByteReader& in, const SectionHeader& section, int key_bits) {
  const auto field = [&](int size) { return static_cast<std::uint32_t>(in.get(size)); };
  std::vector<BlockHeader> blocks;
  while (blocks.size() < section.blocks) {
    blocks.push_back({read_key(in, key_bits), field(2), field(4), field(4)});
  }
  in.check_seal("an index");
  std::uint64_t entries = 0;
  std::uint64_t bytes = 0;
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    require_in_file(block == 0 || blocks[block - 1].first_key < blocks[block].first_key,
                    "an index is out of order");
    require_in_file(blocks[block].entries >= 1 && blocks[block].entries <= Block::kMostEntries,
                    "a block has an impossible size");
    entries += blocks[block].entries;
    bytes += blocks[block].bytes;
  }
  require_in_file(entries == section.entries && bytes == in.remaining(),
                  "an index does not fit its header");
  return blocks;
}

std::string encode_block(const Block& block) {
  ByteWriter gaps;
  ByteWriter scores;
  for (std::size_t index = 0; index < block.entries.size(); ++index) {
    if (index > 0) {
      gaps.put_varint(Block::offset_of(block.entries[index]) -
                      Block::offset_of(block.entries[index - 1]));
    }
    scores.put(block.entries[index], 1);
  }
  const std::string packed_gaps = compress(gaps.bytes(), kZstdLevel);
  ByteWriter out;
  out.put_varint(packed_gaps.size());
  out.put_bytes(packed_gaps);
  // The best level finds matches that do not pay in so noisy a stream, but not always.
  out.put_bytes(std::min(compress(scores.bytes(), kZstdLevel), compress(scores.bytes(), 1),
                         [](const auto& a, const auto& b) { return a.size() < b.size(); }));
  return out.bytes();
}

void check_block(std::string_view bytes, const BlockHeader& header) {
  require_in_file(crc32_of(bytes) == header.checksum, "the checksum of a block is wrong");
}

Block decode_block(std::string_view bytes, const BlockHeader& header, int largest_score) {
  check_block(bytes, header);
  ByteReader in(bytes);
  const std::string gap_bytes =
      decompress(in.take(in.get_varint()), std::size_t{8} * header.entries);
  const std::string score_bytes = decompress(in.take(in.remaining()), header.entries);
  ByteReader gaps(gap_bytes);
  ByteReader scores(score_bytes);
  Block block;
  block.entries.reserve(header.entries);
  std::uint64_t offset = 0;
  while (true) {
    const int score = scores.get_signed_byte();
    require_in_file(std::abs(score) <= largest_score, "a score in it is impossible");
    block.entries.push_back(Block::entry(offset, score));
    if (block.entries.size() == header.entries) break;
    const std::uint64_t gap = gaps.get_varint();
    require_in_file(gap > 0 && gap < Block::kKeySpan - offset,
                    "the keys of a block are out of order");
    offset += gap;
  }
  require_in_file(gaps.remaining() == 0, "a block has more keys than scores");
  return block;
}

}  // namespace fourfold::core
