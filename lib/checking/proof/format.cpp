#include "checking/proof/format.hpp"

#include <algorithm>
#include <limits>

#include "plumbing/base/compression.hpp"

namespace fourfold::core::proof {
namespace {

void require_possible(const Claim& claim) {
  if (claim.width < 4 || claim.height < 4 || claim.width * (claim.height + 1) > 128)
    throw FormatError("its board is impossible");
  std::vector<int> heights(claim.width);
  std::size_t of_mover = 0;
  for (const auto& [column, owner] : claim.stones) {
    if (column >= claim.width || ++heights[column] > claim.height)
      throw FormatError("a stone in it is off the board");
    if (owner == Side::kMover) ++of_mover;
  }
  if (of_mover != claim.stones.size() / 2) throw FormatError("a side has too many stones in it");
  if (claim.weak && std::abs(claim.score) > 1) throw FormatError("its outcome is impossible");
}

}  // namespace

Proof decode_proof(std::string_view bytes) {
  ByteReader in(bytes);
  const int version = bytes.starts_with(kSignature.magic() + '\2') ? 2 : kSignature.version;
  Signature{kSignature.name, version}.check(in);
  Proof proof{version, {.width = in.get_byte(), .height = in.get_byte()}};
  proof.claim.stones.resize(in.get_byte());
  for (Claim::Stone& stone : proof.claim.stones) {
    const int byte = in.get_byte();
    stone = {byte % kWaitersStone, byte < kWaitersStone ? Side::kMover : Side::kWaiter};
  }
  proof.claim.score = in.get_signed_byte();
  proof.claim.weak = in.get_byte() != 0;
  for (int side = in.get_byte(); side != kEndOfBlocks; side = in.get_byte()) {
    const std::string_view block = in.take(in.get_varint());
    if (side > kEndOfBlocks || block.empty()) throw FormatError("a block in it is invalid");
    proof.blocks[static_cast<Side>(side)].push_back(block);
  }
  in.check_seal("the proof");
  if (in.remaining() > 0) throw FormatError("it goes on after its end");
  require_possible(proof.claim);
  return proof;
}

int ChoiceReader::next() {
  while (in_.remaining() == 0) {
    if (next_block_ == blocks_.size()) return -1;
    const std::string_view block = blocks_[next_block_++];
    unpacked_ = decompress(block, most_bytes_in(block.size()));
    in_ = ByteReader(unpacked_);
  }
  const std::uint64_t choice = in_.get_varint();
  if (choice > std::numeric_limits<std::uint16_t>::max())
    throw FormatError("a number in it is too large");
  return static_cast<int>(choice);
}

}  // namespace fourfold::core::proof
