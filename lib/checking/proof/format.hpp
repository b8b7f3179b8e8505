#pragma once

// The proof file of docs/proofs.md.

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "checking/proof/claim.hpp"
#include "plumbing/base/bytes.hpp"

namespace fourfold::core::proof {

constexpr Signature kSignature{"PRF", 3};
constexpr int kWaitersStone = 128;  ///< Added to a stone's column.
constexpr int kEndOfBlocks = 2;     ///< In the place of a block's side.
constexpr std::size_t kLargestBlock = std::size_t{1} << 20;

/// The most bytes that a frame may hold. It keeps the work on a file in proportion to its size.
constexpr std::size_t most_bytes_in(std::size_t frame_size) {
  return std::min(256 + 32 * frame_size, kLargestBlock);
}

// A strategy is a list of numbers, its *choices*. Those below kFirstStepCode are columns.
constexpr unsigned kFirstStepCode = 32;
constexpr auto kStepKinds = static_cast<unsigned>(Step::Kind::kNone);

constexpr unsigned encode_step(Step step) {
  return kFirstStepCode + kStepKinds * step.number + static_cast<unsigned>(step.kind);
}
constexpr Step decode_step(int choice, int version) {
  if (choice < static_cast<int>(kFirstStepCode)) return {Step::Kind::kNone};
  const unsigned code = choice - kFirstStepCode;
  const unsigned kinds = version == 2 ? static_cast<unsigned>(Step::Kind::kDelay) : kStepKinds;
  return {static_cast<Step::Kind>(code % kinds), code / kinds};
}

/// A claim, and for each side the compressed blocks of its strategy. They point into the file.
struct Proof {
  int version;
  Claim claim;
  BySide<std::vector<std::string_view>> blocks;
};

/// Reads any version. Throws FormatError. It does not look at what the strategies say.
Proof decode_proof(std::string_view bytes);

/// Unpacks one strategy, a block at a time.
class ChoiceReader {
 public:
  ChoiceReader(const Proof& proof, Side side)
      : blocks_(proof.blocks[side]), version_(proof.version) {}

  /// -1 after the last. Throws FormatError.
  int next();

 private:
  const std::vector<std::string_view>& blocks_;
  int version_;
  std::size_t next_block_ = 0;
  std::string unpacked_;
  ByteReader in_{""};
};

}  // namespace fourfold::core::proof
