#pragma once

#include "game/search/kernel/prelude.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// The sums of a layer's units, in as many vectors as that takes. They wrap round if they overflow.
class Units {
 public:
  using Bytes = std::array<std::uint8_t, kUnits>;

  Units() = default;
  FOURFOLD_INLINE explicit Units(const UnitValues& values) {
    std::memcpy(parts_.data(), values.data(), sizeof parts_);
  }
  FOURFOLD_INLINE explicit Units(const std::array<std::int8_t, kUnits>& values) {
#pragma GCC unroll 4
    for (std::size_t part = 0; part < kParts; ++part)
      parts_[part] = widen(&values[part * kPerPart]);
  }

  FOURFOLD_INLINE Units& operator+=(const Units& other) {
#pragma GCC unroll 4
    for (std::size_t part = 0; part < kParts; ++part) parts_[part] += other.parts_[part];
    return *this;
  }

  FOURFOLD_INLINE Units& operator<<=(int bits) {
    for (Shorts& part : parts_) part <<= bits;
    return *this;
  }

  /// Adds what some inputs of a layer give, from the one numbered `first`.
  template <std::size_t Inputs, class Values>
  FOURFOLD_INLINE void add(const Layer<Inputs>& layer, std::size_t first, const Values& inputs) {
#pragma GCC unroll 16
    for (std::size_t pair = 0; pair < sizeof inputs / 2; ++pair) {
      std::uint16_t two;
      std::memcpy(&two, reinterpret_cast<const char*>(&inputs) + 2 * pair, sizeof two);
#pragma GCC unroll 4
      for (std::size_t part = 0; part < kParts; ++part) {
        Shorts weights;
        std::memcpy(&weights, &layer.pairs[first / 2 + pair][part * sizeof weights],
                    sizeof weights);
        parts_[part] += byte_products(two, weights);
      }
    }
  }

  FOURFOLD_INLINE void add_multiple(const Units& other, int factor) {
#pragma GCC unroll 4
    for (std::size_t part = 0; part < kParts; ++part)
      parts_[part] += other.parts_[part] * static_cast<std::uint16_t>(factor);
  }

  /// Divided by a power of two, and cut to the range of an input.
  [[nodiscard]] FOURFOLD_INLINE Units activated(int bits) const {
    Units result;
#pragma GCC unroll 4
    for (std::size_t part = 0; part < kParts; ++part) {
      const Signed sums = Signed(parts_[part] + static_cast<std::uint16_t>(1 << bits >> 1)) >> bits;
      const Signed positive = sums > 0 ? sums : 0;
      result.parts_[part] = Shorts(positive < 127 ? positive : 127);
    }
    return result;
  }

  FOURFOLD_INLINE void store(Bytes& bytes) const {
#pragma GCC unroll 4
    for (std::size_t part = 0; part < kParts; ++part) {
      const auto narrow = __builtin_convertvector(parts_[part], Narrow);
      std::memcpy(&bytes[part * kPerPart], &narrow, sizeof narrow);
    }
  }

  /// The weighted sum of the positive units.
  [[nodiscard]] FOURFOLD_INLINE int output(const UnitValues& weights) const {
    UnitValues sums;
    std::memcpy(sums.data(), parts_.data(), sizeof sums);
    unsigned total = 0;
    for (std::size_t unit = 0; unit < kUnits; ++unit)
      total += std::max<std::int16_t>(sums[unit], 0) * weights[unit];
    return static_cast<int>(total);
  }

 private:
  static constexpr std::size_t kPerPart = sizeof(Shorts) / 2;
  static constexpr std::size_t kParts = kUnits / kPerPart;
  using Signed = std::int16_t __attribute__((vector_size(sizeof(Shorts))));
  using Narrow = std::int8_t __attribute__((vector_size(kPerPart)));

  std::array<Shorts, kParts> parts_;
};

/// A layer for inputs of which few change from one use to the next. Where no instruction multiplies
/// bytes, following the changes takes under half the time of `Units::add`, and gives the same sums.
template <std::size_t Inputs>
class LayerByInput {
 public:
  using Bytes = std::array<std::uint8_t, Inputs>;

  explicit LayerByInput(Layer<Inputs> layer) {
    for (std::size_t input = 0; input < Inputs; ++input) {
      UnitValues weights;
      for (std::size_t unit = 0; unit < kUnits; ++unit) weights[unit] = +layer.weight(input, unit);
      rows_[input] = Units(weights);
    }
  }

  FOURFOLD_INLINE void update(Units& sums, const Bytes& before, const Bytes& now) const {
    constexpr std::size_t kWords = Inputs / 8;
    const auto old_words = std::bit_cast<std::array<std::uint64_t, kWords>>(before);
    const auto new_words = std::bit_cast<std::array<std::uint64_t, kWords>>(now);
#pragma GCC unroll 2
    for (std::size_t first = 0; first < kWords; first += 8) {
      // Bit 8 * byte + word. Inputs are below 128, so any difference carries into a byte's top bit.
      std::uint64_t changed = 0;
#pragma GCC unroll 8
      for (std::size_t word = first; word < first + 8; ++word) {
        if (word == kWords) break;
        const std::uint64_t carried = (old_words[word] ^ new_words[word]) + 0x7f7f7f7f7f7f7f7f;
        changed |= (carried & 0x8080808080808080) >> (7 - word % 8);
      }
      for (; changed != 0; changed &= changed - 1) {
        const int bit = __builtin_ctzll(changed);
        const std::size_t input = 8 * (first + bit % 8) + bit / 8;
        sums.add_multiple(rows_[input], now[input] - before[input]);
      }
    }
  }

 private:
  std::array<Units, Inputs> rows_;
};

}  // namespace fourfold::core::FOURFOLD_ISA
