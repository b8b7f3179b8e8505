#pragma once

#include <cmath>
#include <cstdint>

namespace fourfold::core {

/// A share of some trials, and where the true one lies with 95% confidence. That is Wilson's
/// interval, which stays sound for few trials and for shares near 0 or 1.
struct Proportion {
  Proportion(std::uint64_t hits, std::uint64_t total)
      : count(hits), share(total > 0 ? static_cast<double>(hits) / total : 0) {
    constexpr double kDeviations = 1.959964;
    const double square = kDeviations * kDeviations;
    const double centre = (hits + square / 2) / (total + square);
    const double reach =
        kDeviations * std::sqrt(hits * (1 - share) + square / 4) / (total + square);
    low = hits == 0 ? 0 : centre - reach;
    high = hits == total ? 1 : centre + reach;
  }

  std::uint64_t count;
  double share;
  double low;
  double high;
};

}  // namespace fourfold::core
