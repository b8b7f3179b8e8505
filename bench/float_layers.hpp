#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "game/search/layer.hpp"
#include "plumbing/base/random.hpp"

namespace fourfold::core {

constexpr float kNoLimit = 1e9F;

/// A number for each unit.
struct alignas(64) Row : std::array<float, kUnits> {
  /// Adds a multiple of another row.
  void add(const Row& other, float factor = 1) {
    for (std::size_t unit = 0; unit < kUnits; ++unit) (*this)[unit] += factor * other[unit];
  }

  [[nodiscard]] float dot(const Row& other) const {
    float sum = 0;
    for (std::size_t unit = 0; unit < kUnits; ++unit) sum += (*this)[unit] * other[unit];
    return sum;
  }

  [[nodiscard]] Row within(float least, float most) const {
    Row result;
    for (std::size_t unit = 0; unit < kUnits; ++unit)
      result[unit] = std::min(std::max((*this)[unit], least), most);
    return result;
  }

  /// As slopes: they do not pass a unit that has been cut to 0 or to `most`.
  [[nodiscard]] Row through(const Row& activated, float most) const {
    Row result;
    for (std::size_t unit = 0; unit < kUnits; ++unit)
      result[unit] = (activated[unit] > 0) == (activated[unit] < most) ? (*this)[unit] : 0;
    return result;
  }

  static Row noise(Random& random, float most) {
    Row row;
    for (float& number : row) number = most * static_cast<float>(random.between(-100, 100)) / 100;
    return row;
  }
};

/// Rows of weights that learn by Adam, from the slopes that a batch of samples has added up.
template <std::size_t Rows>
struct Weights {
  std::array<Row, Rows> rows{};
  std::array<Row, Rows> slopes{};

  /// The sum of some rows, each times its input.
  template <class Inputs>
  [[nodiscard]] Row apply(std::size_t first, const Inputs& inputs) const {
    std::array<Row, 2> sums{};
    for (std::size_t input = 0; input < inputs.size(); input += 2) {
      sums[0].add(rows[first + input], inputs[input]);
      sums[1].add(rows[first + input + 1], inputs[input + 1]);
    }
    sums[0].add(sums[1]);
    return sums[0];
  }

  template <class Inputs>
  void add_slopes(std::size_t first, const Inputs& inputs, const Row of_units) {
    for (std::size_t input = 0; input < inputs.size(); ++input)
      slopes[first + input].add(of_units, inputs[input]);
  }

  /// Goes down the slopes, and a little towards 0.
  void descend(float rate, float decay) {
    for (std::size_t row = 0; row < Rows; ++row) {
      for (std::size_t unit = 0; unit < kUnits; ++unit) {
        const float slope = std::exchange(slopes[row][unit], 0);
        float& drift = drift_[row][unit];
        float& spread = spread_[row][unit];
        drift += (slope - drift) * 0.1F;
        spread += (slope * slope + 1e-6F - spread) * 0.01F;
        rows[row][unit] -= rate * (drift / std::sqrt(spread) + decay * rows[row][unit]);
      }
    }
  }

 private:
  std::array<Row, Rows> drift_{};
  std::array<Row, Rows> spread_{};
};

}  // namespace fourfold::core
