#pragma once

#include <algorithm>
#include <cmath>
#include <deque>
#include <vector>

#include "amazons/eval/evaluator.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/random.hpp"

namespace fourfold::core::amazons {

struct Sample {
  std::array<float, kFeatures> features{};
  float target;

  Sample(const Features& counts, float wanted) : target(wanted) {
    std::copy(counts.begin(), counts.end(), features.begin());
  }
};
using Samples = std::vector<Sample>;

/// How far a network's value is from its target, and how fast that grows with the value.
struct Miss {
  float square;
  float slope;
};
using Measure = Miss (*)(float value, float target);

/// As the initialiser of its units.
inline void print(const Network& network) {
  for (const Network::Unit& unit : network.units)
    fmt::print("{{{{{:.5f}}}, {:.5f}, {:.5f}}},\n", fmt::join(unit.weights, ", "), unit.bias,
               unit.output);
}

/// Adam, on features that are scaled to mean 0 and deviation 1.
class Fitter {
 public:
  Fitter(const Samples& samples, Measure measure) : measure_(measure) {
    const auto size = static_cast<double>(samples.size());
    for (int feature = 0; feature < kFeatures; ++feature) {
      double sum = 0;
      double squares = 0;
      for (const Sample& sample : samples) {
        sum += sample.features[feature];
        squares += sample.features[feature] * sample.features[feature];
      }
      means_[feature] = static_cast<float>(sum / size);
      scales_[feature] =
          static_cast<float>(1 / std::sqrt(squares / size - sum * sum / size / size + 0.1));
    }
    for (Network::Unit& unit : scaled_.units) {
      for (float& weight : unit.weights)
        weight = static_cast<float>(random_.between(-100, 100)) / 300;
      unit.output = random_.below(2) == 0 ? 1 : -1;
    }
  }

  /// Returns the root-mean-square error of the last steps.
  double fit(const std::deque<Samples>& rounds, int steps) {
    constexpr int kBatch = 64;
    double error = 0;
    for (int step = 0; step < steps; ++step) {
      Network gradient{};
      for (int taken = 0; taken < kBatch; ++taken) {
        const Samples& samples = rounds[random_.below(rounds.size())];
        error =
            std::lerp(error, add_gradient(samples[random_.below(samples.size())], gradient), 1e-5);
      }
      descend(gradient, 0.02F * static_cast<float>(steps - step) / static_cast<float>(steps));
    }
    return std::sqrt(error);
  }

  [[nodiscard]] Network network() const {
    Network network = scaled_;
    for (Network::Unit& unit : network.units) {
      for (int feature = 0; feature < kFeatures; ++feature) {
        unit.weights[feature] *= scales_[feature];
        unit.bias -= unit.weights[feature] * means_[feature];
      }
    }
    return network;
  }

 private:
  double add_gradient(Sample sample, Network& gradient) const {
    std::array<float, kFeatures>& inputs = sample.features;
    for (int feature = 0; feature < kFeatures; ++feature)
      inputs[feature] = (inputs[feature] - means_[feature]) * scales_[feature];
    std::array<float, Network::kUnits> sums{};
    float value = 0;
    for (int unit = 0; unit < Network::kUnits; ++unit) {
      float sum = scaled_.units[unit].bias;
#pragma omp simd reduction(+ : sum)
      for (int feature = 0; feature < kFeatures; ++feature)
        sum += inputs[feature] * scaled_.units[unit].weights[feature];
      sums[unit] = unit < Network::kHidden ? std::max(sum, 0.F) : sum;
      value += sums[unit] * scaled_.units[unit].output;
    }
    const auto [square, slope] = measure_(value, sample.target);
    for (int unit = 0; unit < Network::kUnits; ++unit) {
      if (sums[unit] == 0) continue;
      Network::Unit& change = gradient.units[unit];
      const float inner_slope = slope * scaled_.units[unit].output;
      change.output += slope * sums[unit];
      change.bias += inner_slope;
#pragma omp simd
      for (int feature = 0; feature < kFeatures; ++feature)
        change.weights[feature] += inner_slope * inputs[feature];
    }
    return square;
  }

  void descend(const Network& gradient, float rate) {
    for (int unit = 0; unit < Network::kUnits; ++unit) {
      const auto adjust = [&](const auto& part_of) {
        const float slope = part_of(gradient.units[unit]);
        float& drift = part_of(drift_.units[unit]);
        float& spread = part_of(spread_.units[unit]);
        drift += (slope - drift) * 0.1F;
        spread += (slope * slope + 1e-6F - spread) * 0.01F;
        part_of(scaled_.units[unit]) -= rate * drift / std::sqrt(spread);
      };
      adjust([](auto& of) -> auto& { return of.bias; });
      adjust([](auto& of) -> auto& { return of.output; });
      for (int feature = 0; feature < kFeatures; ++feature)
        adjust([feature](auto& of) -> auto& { return of.weights[feature]; });
    }
  }

  Measure measure_;
  Random random_{1};
  std::array<float, kFeatures> means_{};
  std::array<float, kFeatures> scales_{};
  Network scaled_{};
  Network drift_{};
  Network spread_{};
};

}  // namespace fourfold::core::amazons
