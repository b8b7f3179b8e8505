#include "books/book/entropy_coder.hpp"

#include <numeric>

namespace fourfold::core {

/// Each symbol gets one share. The others go by the running total, so none is lost to rounding.
Frequencies::Frequencies(const std::vector<std::uint64_t>& counts) {
  const std::uint64_t total = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  const std::uint64_t spare = kAllShares - counts.size() + std::ranges::count(counts, 0);
  std::uint64_t before = 0;
  for (std::size_t symbol = 0; symbol < counts.size(); before += counts[symbol++]) {
    if (counts[symbol] > 0)
      add(symbol, 1 + (before + counts[symbol]) * spare / total - before * spare / total);
  }
}

Frequencies::Frequencies(ByteReader& in) {
  std::uint64_t symbol = 0;
  for (std::uint64_t left = in.get_varint(); left > 0; --left) {
    symbol += in.get_varint();
    add(symbol, in.get_varint());
  }
  require_in_file(owners_.size() % kAllShares == 0, "a code in it is impossible");
}

void Frequencies::write(ByteWriter& out) const {
  out.put_varint(shares_.size());
  unsigned last = 0;
  for (const Share share : shares_) {
    out.put_varint(share.symbol - last);
    out.put_varint(share.count);
    last = share.symbol;
  }
}

Share Frequencies::of_symbol(unsigned symbol) const {
  return *std::ranges::lower_bound(shares_, symbol, {}, &Share::symbol);
}

void Frequencies::add(std::uint64_t symbol, std::uint64_t count) {
  require_in_file(symbol < kAllShares && count > 0 && count <= kAllShares - owners_.size(),
                  "a code in it is impossible");
  shares_.push_back({static_cast<std::uint16_t>(symbol), static_cast<std::uint16_t>(owners_.size()),
                     static_cast<std::uint16_t>(count)});
  owners_.reserve(kAllShares);
  owners_.resize(owners_.size() + count, static_cast<std::uint16_t>(shares_.size() - 1));
}

void EntropyEncoder::put_bits(std::uint32_t value, int count) {
  for (int done = 0; done < count; done += kShareBits) {
    const int unused = std::max(kShareBits - (count - done), 0);
    shares_.push_back({0, static_cast<std::uint16_t>((value >> done << unused) % kAllShares),
                       static_cast<std::uint16_t>(1U << unused)});
  }
}

/// The decoder undoes these steps, so both the symbols and the bytes go backwards here.
std::string EntropyEncoder::finish() const {
  std::string bytes;
  std::uint32_t state = kLeastCoderState;
  for (auto share = shares_.rbegin(); share != shares_.rend(); ++share) {
    for (; state >= (kLeastCoderState >> kShareBits << 8) * share->count; state >>= 8)
      bytes += static_cast<char>(state);
    state = (state / share->count << kShareBits) + state % share->count + share->first;
  }
  for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(state >> shift);
  return {bytes.rbegin(), bytes.rend()};
}

}  // namespace fourfold::core
