#pragma once

// The bytes of a book, as docs/book-format.md describes them. Readers throw FormatError.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "books/book/book.hpp"
#include "game/connect4/huffman.hpp"
#include "plumbing/base/bytes.hpp"

namespace fourfold::core {

constexpr Signature kBookSignature{"OLD", 2};

struct BlockHeader {
  HuffmanKey first_key;
  std::uint32_t entries = 0;
  std::uint32_t bytes = 0;
  std::uint32_t checksum = 0;
};

/// A block's entries, each as `(key - first key) << 8 | score's byte`, in rising order.
struct Block {
  static constexpr std::size_t kMostEntries = 8192;
  static constexpr std::uint64_t kKeySpan = std::uint64_t{1} << 56;

  std::vector<std::uint64_t> entries;

  static std::uint64_t entry(std::uint64_t offset, int score) {
    return offset << 8 | static_cast<std::uint8_t>(score);
  }
  static std::uint64_t offset_of(std::uint64_t entry) { return entry >> 8; }
  static int score_of(std::uint64_t entry) {
    return static_cast<int>((entry & 0xff) ^ 0x80) - 0x80;
  }
};

void write_key(ByteWriter& out, const HuffmanKey& key, int bits);
HuffmanKey read_key(ByteReader& in, int bits);

/// The game, kind and roots, with which every format of this folder starts.
void write_coverage(ByteWriter& out, const Coverage& coverage);
/// Version 1 of books and journals has room for one root, and not for its moves.
Coverage read_coverage(ByteReader& in, int version = 2);

std::string encode_header(const BookInfo& header);
BookInfo decode_header(const FileContents& file);
/// Checks the checksum that ends a header, and that the sections fill the rest exactly.
void end_header(ByteReader& in, const BookInfo& header);

std::string encode_index(const std::vector<BlockHeader>& blocks, int key_bits);
/// Leaves `in` at the first block, having checked that the blocks fill the rest exactly.
std::vector<BlockHeader> decode_index(ByteReader& in, const SectionHeader& section, int key_bits);

std::string encode_block(const Block& block);
void check_block(std::string_view bytes, const BlockHeader& header);
Block decode_block(std::string_view bytes, const BlockHeader& header, int largest_score);

}  // namespace fourfold::core
