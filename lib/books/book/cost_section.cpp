#include "books/book/cost_section.hpp"

#include "books/book/rank.hpp"

namespace fourfold::core {
namespace {

/// A probe decodes half a block, and each block costs about 18 bytes more than its entries.
constexpr std::size_t kBlockEntries = 800;
constexpr int kWidestGap = 24;
/// In the index, after a block's first rank: where it starts, and its number of entries.
constexpr int kStartBytes = 4;
constexpr int kCountBytes = 2;

std::size_t line_bytes(int rank_bytes) { return rank_bytes + kStartBytes + kCountBytes; }

int bytes_of_rank(Board board, int ply) {
  int bytes = 0;
  for (Bits limit = rank_limit(board, ply); limit != 0; limit >>= 8) ++bytes;
  return bytes;
}

std::vector<std::span<const CostEntry>> cut_into_blocks(std::span<const CostEntry> entries) {
  std::vector<std::span<const CostEntry>> blocks;
  for (std::size_t size = 1; !entries.empty(); ++size) {
    if (size < std::min(entries.size(), kBlockEntries) &&
        (entries[size].rank() - entries[size - 1].rank()) >> kWidestGap == 0)
      continue;
    blocks.push_back(entries.first(size));
    entries = entries.subspan(std::exchange(size, 0));
  }
  return blocks;
}

}  // namespace

CostEntry::CostEntry(const Position& position, int score, std::optional<int> column) {
  const auto [rank, is_of_image] = rank_of(position);
  const int move = !column ? 0 : is_of_image ? position.board().width() - *column : *column + 1;
  *this = {rank, score, static_cast<unsigned>(move)};
}

std::optional<int> CostEntry::column(const Position& position) const {
  if (move() == 0) return std::nullopt;
  const int width = position.board().width();
  const int from_one = static_cast<int>(move());
  const int found = rank_of(position).is_of_image ? width - from_one : from_one - 1;
  require_in_file(from_one <= width && position.has_room(found), "a move in it is impossible");
  return found;
}

void CostSection::spell(std::span<const CostEntry> block, bool has_moves, const auto& put,
                        const auto& put_bits) {
  CostEntry last(block[0].rank() - 1, 0, 0);
  for (const CostEntry entry : block) {
    // The first gap is 1 even after rank 0, since only its low bits are kept.
    const auto gap = static_cast<std::uint32_t>(entry.rank() - last.rank());
    const int width = static_cast<int>(std::bit_width(gap)) - 1;
    put(std::clamp(last.score(), -kContexts, kContexts) + kContexts,
        (width << CostEntry::kScoreBits) + entry.score() + CostEntry::kBias);
    put_bits(gap - (1U << width), width);
    if (has_moves) put(kMoveCode, entry.move());
    last = entry;
  }
}

std::string CostSection::encode(Board board, int ply, bool has_moves,
                                std::vector<CostEntry>& entries) {
  if (entries.empty()) return "";
  std::sort(entries.begin(), entries.end());
  const auto same_position = [](CostEntry a, CostEntry b) { return a.rank() == b.rank(); };
  entries.erase(entries.begin(),
                std::unique(entries.rbegin(), entries.rend(), same_position).base());
  const auto blocks = cut_into_blocks(entries);

  std::vector counts(Codes().size(), std::vector<std::uint64_t>(kAllShares));
  for (const auto block : blocks) {
    spell(
        block, has_moves, [&](std::size_t code, unsigned symbol) { ++counts[code][symbol]; },
        [](auto... /*bits*/) {});
  }
  ByteWriter head;
  Codes codes;
  for (std::size_t code = 0; code < codes.size(); ++code)
    (codes[code] = Frequencies(counts[code])).write(head);
  head.put_varint(blocks.size());
  head.seal();

  ByteWriter index;
  ByteWriter data;
  const int rank_bytes = bytes_of_rank(board, ply);
  const auto put_index = [&](std::size_t block, std::size_t start) {
    const bool is_end = block == blocks.size();
    const Bits rank = is_end ? rank_limit(board, ply) : blocks[block][0].rank();
    for (int byte = 0; byte < rank_bytes; ++byte)
      index.put(static_cast<std::uint64_t>(rank >> (8 * byte)), 1);
    index.put(start, kStartBytes);
    index.put(is_end ? 0 : blocks[block].size(), kCountBytes);
  };
  put_index(0, 0);
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    EntropyEncoder encoder;
    spell(
        blocks[block], has_moves,
        [&](std::size_t code, unsigned symbol) { encoder.put(codes[code], symbol); },
        [&](std::uint32_t value, int count) { encoder.put_bits(value, count); });
    const std::string bytes = encoder.finish();
    data.put_bytes(bytes);
    put_index(block + 1, data.bytes().size() + 4);
    const std::size_t place = block * line_bytes(rank_bytes);
    data.put(crc32_of(bytes, crc32_of(std::string_view(index.bytes()).substr(place))), 4);
  }
  return head.bytes() + index.bytes() + data.bytes();
}

CostSection::CostSection(const BookInfo& book, int ply, std::string_view bytes)
    : board_(book.coverage.board()),
      has_moves_(book.sides),
      rank_bytes_(bytes_of_rank(board_, ply)) {
  if (bytes.empty()) return;
  ByteReader in(bytes);
  for (Frequencies& code : codes_) code = Frequencies(in);
  blocks_ = in.get_varint();
  in.check_seal("a code");
  require_in_file(blocks_ > 0 && blocks_ <= in.remaining(), "an index is impossible");
  index_ = in.take((blocks_ + 1) * line_bytes(rank_bytes_));
  data_ = in.take(in.remaining());
}

CostSection::IndexLine CostSection::line(std::size_t block) const {
  ByteReader in(index_.substr(block * line_bytes(rank_bytes_)));
  const Bits low = in.get(std::min(rank_bytes_, 8));
  const Bits high = in.get(std::max(rank_bytes_ - 8, 0));
  return {low | high << 64, in.get(kStartBytes), in.get(kCountBytes)};
}

/// The checksum covers the block's place in the index and the next one's. So damage to the index
/// either misleads no probe, or is found by it.
std::string_view CostSection::checked(std::size_t block) const {
  const std::size_t size = line_bytes(rank_bytes_);
  const std::uint32_t of_index = crc32_of(index_.substr(block * size, 2 * size));
  ByteReader in(data_);
  in.take(line(block).start);
  const std::string_view bytes = in.take(line(block + 1).start - in.offset() - 4);
  require_in_file(in.get(4) == crc32_of(bytes, of_index), "the checksum of a block is wrong");
  return bytes;
}

void CostSection::decode(std::size_t block, const auto& visit) const {
  EntropyDecoder decoder(checked(block));
  Bits rank = line(block).first_rank - 1;
  int score = 0;
  for (std::uint64_t left = line(block).entries; left > 0; --left) {
    const unsigned symbol =
        decoder.get(codes_[std::clamp(score, -kContexts, kContexts) + kContexts]);
    const int width = static_cast<int>(symbol >> CostEntry::kScoreBits);
    rank += 1U << width | decoder.get_bits(width);
    score = static_cast<int>(symbol % (1U << CostEntry::kScoreBits)) - CostEntry::kBias;
    const unsigned move = has_moves_ ? decoder.get(codes_[kMoveCode]) : 0;
    require_in_file(
        std::abs(score) <= win_score(board_, 0) && std::cmp_less_equal(move, board_.width()),
        "an entry in it is impossible");
    if (!visit(rank, score, move)) return;
  }
}

std::optional<CostEntry> CostSection::find(const Position& position) const {
  if (blocks_ == 0) return std::nullopt;
  const Bits sought = rank_of(position).number;
  const std::size_t block =
      last_reached(blocks_, [&](std::size_t other) { return line(other).first_rank <= sought; });
  std::optional<CostEntry> found;
  decode(block, [&](Bits rank, int score, unsigned move) {
    if (rank == sought) found.emplace(rank, score, move);
    return rank < sought;
  });
  return found;
}

void CostSection::for_each(const std::function<void(CostEntry)>& visit) const {
  for (std::size_t block = 0; block < blocks_; ++block) {
    decode(block, [&](Bits rank, int score, unsigned move) {
      visit({rank, score, move});
      return true;
    });
  }
}

void CostSection::check_integrity() const {
  std::size_t bytes = 0;
  for (std::size_t block = 0; block < blocks_; ++block) bytes += checked(block).size() + 4;
  require_in_file(bytes == data_.size(), "an index does not fit its blocks");
}

}  // namespace fourfold::core
