#pragma once

// Range asymmetric numeral systems (Duda, arXiv 1311.2540) with fixed frequencies. Unlike zstd it
// needs no table in each block, and decoding can stop at any symbol.

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "plumbing/base/bytes.hpp"

namespace fourfold::core {

/// The frequencies of a code add up to two to this power.
constexpr int kShareBits = 12;
constexpr unsigned kAllShares = 1U << kShareBits;

/// A symbol, and the shares that stand for it.
struct Share {
  std::uint16_t symbol;
  std::uint16_t first;
  std::uint16_t count;
};

/// How often each symbol occurs. Symbols are below `kAllShares`.
class Frequencies {
 public:
  Frequencies() = default;
  /// From a count for each symbol.
  explicit Frequencies(const std::vector<std::uint64_t>& counts);
  /// Throws FormatError.
  explicit Frequencies(ByteReader& in);
  void write(ByteWriter& out) const;

  /// The symbol must have been counted.
  [[nodiscard]] Share of_symbol(unsigned symbol) const;
  /// Throws FormatError if no symbol was.
  [[nodiscard]] Share at(unsigned share) const {
    require_in_file(!owners_.empty(), "a block uses a code that is empty");
    return shares_[owners_[share]];
  }

 private:
  void add(std::uint64_t symbol, std::uint64_t count);

  std::vector<Share> shares_;
  std::vector<std::uint16_t> owners_;  // For each share, a place in `shares_`.
};

constexpr std::uint32_t kLeastCoderState = 1U << 23;

class EntropyEncoder {
 public:
  void put(const Frequencies& code, unsigned symbol) { shares_.push_back(code.of_symbol(symbol)); }
  /// Bits that are as often 0 as 1.
  void put_bits(std::uint32_t value, int count);
  [[nodiscard]] std::string finish() const;

 private:
  std::vector<Share> shares_;
};

/// Throws FormatError rather than pass the end.
class EntropyDecoder {
 public:
  explicit EntropyDecoder(std::string_view bytes)
      : in_(bytes), state_(static_cast<std::uint32_t>(in_.get(4))) {}

  unsigned get(const Frequencies& code) {
    const Share share = code.at(state_ % kAllShares);
    pass(share.first, share.count);
    return share.symbol;
  }

  std::uint32_t get_bits(int count) {
    std::uint32_t value = 0;
    for (int done = 0; done < count; done += kShareBits) {
      const int unused = std::max(kShareBits - (count - done), 0);
      const unsigned bits = state_ % kAllShares >> unused;
      pass(bits << unused, 1U << unused);
      value |= bits << done;
    }
    return value;
  }

 private:
  void pass(unsigned first, unsigned count) {
    state_ = count * (state_ >> kShareBits) + state_ % kAllShares - first;
    while (state_ < kLeastCoderState) state_ = state_ << 8 | in_.get_byte();
  }

  ByteReader in_;
  std::uint32_t state_;
};

}  // namespace fourfold::core
