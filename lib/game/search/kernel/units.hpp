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

}  // namespace fourfold::core::FOURFOLD_ISA
