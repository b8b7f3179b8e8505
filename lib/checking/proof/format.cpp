#include "checking/proof/format.hpp"

#include <algorithm>
#include <limits>

#include "plumbing/base/compression.hpp"

namespace fourfold::core::proof {
namespace {

/// Version 1 has each strategy in one block.
constexpr std::size_t kLargestBlockOfVersion1 = 50'000'000;

void require_possible(const Claim& claim) {
  const auto [width, height, line_length] = claim.variant;
  if (width < 4 || height < 4 || width * (height + 1) > 128 || line_length < 3 || line_length > 6)
    throw FormatError("its board is impossible");
  std::vector<int> heights(width);
  std::size_t of_mover = 0;
  for (const auto& [column, owner] : claim.stones) {
    if (column >= width || ++heights[column] > height)
      throw FormatError("a stone in it is off the board");
    if (owner == Side::kMover) ++of_mover;
  }
  if (of_mover != claim.stones.size() / 2) throw FormatError("a side has too many stones in it");
  if (claim.weak && std::abs(claim.score) > 1) throw FormatError("its outcome is impossible");
}

}  // namespace

Proof decode_proof(std::string_view bytes) {
  ByteReader in(bytes);
  const int version = kSignature.check(in);
  Proof proof{version};
  Claim& claim = proof.claim;
  claim.variant = {in.get_byte(), in.get_byte()};
  if (version >= 3) claim.variant.line_length = in.get_byte();
  std::vector<int> stones(in.get_byte());
  for (int& stone : stones) stone = in.get_byte();
  claim.score = in.get_signed_byte();
  if (version == 1) {
    claim.stones = stones_of_game(stones);
    proof.blocks = {{in.take(in.get_varint())}, {in.take(in.get_varint())}};
  } else {
    for (const int stone : stones)
      claim.stones.push_back(
          {stone % kWaitersStone, stone < kWaitersStone ? Side::kMover : Side::kWaiter});
    claim.weak = in.get_byte() != 0;
    for (int side = in.get_byte(); side != kEndOfBlocks; side = in.get_byte()) {
      const std::string_view block = in.take(in.get_varint());
      if (side > kEndOfBlocks || block.empty()) throw FormatError("a block in it is invalid");
      proof.blocks[static_cast<Side>(side)].push_back(block);
    }
  }
  in.check_seal("the proof");
  if (in.remaining() > 0) throw FormatError("it goes on after its end");
  require_possible(claim);
  return proof;
}

int ChoiceReader::next() {
  while (in_.remaining() == 0) {
    if (next_block_ == blocks_.size()) return -1;
    const std::string_view block = blocks_[next_block_++];
    unpacked_ =
        decompress(block, version_ == 1 ? kLargestBlockOfVersion1 : most_bytes_in(block.size()));
    in_ = ByteReader(unpacked_);
  }
  const std::uint64_t choice = version_ == 1 ? in_.get_byte() : in_.get_varint();
  if (choice > std::numeric_limits<std::uint16_t>::max())
    throw FormatError("a number in it is too large");
  return static_cast<int>(choice);
}

}  // namespace fourfold::core::proof
