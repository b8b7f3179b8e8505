#pragma once

#include <functional>
#include <mutex>
#include <utility>

#include "checking/proof/format.hpp"
#include "plumbing/base/compression.hpp"

namespace fourfold::core {

/// Writes a proof file as its choices come. Each side may be written by a thread of its own.
class ProofWriter {
 public:
  using Sink = std::function<void(std::string_view bytes)>;

  ProofWriter(const proof::Claim& claim, Sink sink) : sink_(std::move(sink)) {
    ByteWriter out;
    proof::kSignature.write(out);
    out.put(claim.variant.width, 1);
    out.put(claim.variant.height, 1);
    out.put(claim.variant.line_length, 1);
    out.put(claim.stones.size(), 1);
    for (const auto& [column, owner] : claim.stones)
      out.put(column + (owner == proof::Side::kWaiter ? proof::kWaitersStone : 0), 1);
    out.put(claim.score, 1);
    out.put(claim.weak ? 1 : 0, 1);
    write(out.bytes());
  }

  void add(proof::Side side, unsigned choice) {
    unwritten_[side].push_back(choice);
    if (unwritten_[side].size() == kChoicesPerBlock)
      write_block(side, std::exchange(unwritten_[side], {}));
  }

  void finish() {
    for (const proof::Side side : {proof::Side::kMover, proof::Side::kWaiter}) {
      if (!unwritten_[side].empty()) write_block(side, unwritten_[side]);
    }
    write(std::string(1, proof::kEndOfBlocks));
    ByteWriter out;
    out.put(checksum_, 4);
    write(out.bytes());
  }

 private:
  /// A choice takes three bytes at most.
  static constexpr std::size_t kChoicesPerBlock = proof::kLargestBlock / 4;
  /// Level 19 saves a tenth, and adds a sixth to the time for a proof.
  static constexpr int kProofCompression = 6;

  void write_block(proof::Side side, const std::vector<unsigned>& choices) {
    ByteWriter plain;
    for (const unsigned choice : choices) plain.put_varint(choice);
    const std::string frame = compress(plain.bytes(), kProofCompression);
    if (plain.bytes().size() > proof::most_bytes_in(frame.size())) {
      const auto middle = choices.begin() + choices.size() / 2;
      write_block(side, {choices.begin(), middle});
      write_block(side, {middle, choices.end()});
      return;
    }
    ByteWriter out;
    out.put(static_cast<int>(side), 1);
    out.put_varint(frame.size());
    out.put_bytes(frame);
    write(out.bytes());
  }

  void write(std::string_view bytes) {
    const std::lock_guard lock(mutex_);
    checksum_ = crc32_of(bytes, checksum_);
    sink_(bytes);
  }

  Sink sink_;
  proof::BySide<std::vector<unsigned>> unwritten_;
  std::mutex mutex_;
  std::uint32_t checksum_ = 0;
};

}  // namespace fourfold::core
