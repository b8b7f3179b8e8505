#pragma once

#include <memory>
#include <vector>

#include "float_layers.hpp"
#include "game/search/policy.hpp"

namespace fourfold::core {

/// A choice that a real search had, and what each move would have cost it.
struct Choice {
  struct Move {
    std::array<std::uint8_t, Policy::kFeatures> features;
    float nodes;  ///< Until the node is decided, if this move is tried first.
  };
  std::size_t role;
  std::vector<Move> moves;
};

/// Fits a Policy, on features that are scaled to mean 0 and deviation 1. Each role has what all
/// share, and a little of its own.
class PolicyFitter {
 public:
  PolicyFitter(const std::vector<Choice>& choices, Random& random)
      : choices_(choices), random_(random) {
    for (std::size_t feature = 0; feature < Policy::kFeatures; ++feature) {
      double sum = 0;
      double squares = 0;
      for (const Choice& choice : choices) {
        const double value = choice.moves.back().features[feature];
        sum += value;
        squares += value * value;
      }
      const auto count = static_cast<double>(choices.size());
      means_[feature] = static_cast<float>(sum / count);
      scales_[feature] =
          static_cast<float>(1 / std::sqrt(squares / count - sum * sum / count / count + 25));
    }
    for (Row& row : shared_.rows) row = Row::noise(random, 0.14F);
  }

  void fit(int steps) {
    for (int step = 0; step < steps; ++step) {
      add_up_roles();
      for (int taken = 0; taken < kBatch; ++taken)
        add_slopes(choices_[random_.below(choices_.size())]);
      const float rate =
          kRate * std::min({1.F, static_cast<float>(step) / 100,
                            1.5F * static_cast<float>(steps - step) / static_cast<float>(steps)});
      for (std::size_t role = 0; role < Policy::kRoles; ++role) {
        own_[role].slopes = std::exchange(whole_[role].slopes, {});
        for (std::size_t row = 0; row < kRows; ++row)
          shared_.slopes[row].add(own_[role].slopes[row]);
        own_[role].descend(rate / 2, 2);
      }
      shared_.descend(rate, 0.1F);
    }
    add_up_roles();
  }

  /// Each unit is scaled so that its largest weight fills a byte, if its sums then still fit.
  void round_into(Policy& policy) const {
    for (std::size_t role = 0; role < Policy::kRoles; ++role) {
      const auto& rows = whole_[role].rows;
      Policy::Role& rounded = policy.roles[role];
      for (std::size_t unit = 0; unit < kUnits; ++unit) {
        float scale = 1500;
        for (std::size_t feature = 0; feature < Policy::kFeatures; ++feature)
          scale = std::min(scale, 127 / (std::abs(rows[feature][unit]) * scales_[feature] + 1e-6F));
        float bias = rows[kBiases][unit] * scale;
        for (std::size_t feature = 0; feature < Policy::kFeatures; ++feature) {
          const float weight = std::round(rows[feature][unit] * scales_[feature] * scale);
          rounded.layer.weight(feature, unit) = static_cast<std::int8_t>(weight);
          bias -= weight * means_[feature];
        }
        rounded.biases[unit] = static_cast<std::int16_t>(std::lround(bias));
        rounded.outputs[unit] = static_cast<std::int16_t>(
            std::lround(rows[kOutputs][unit] / scale * Policy::kRankUnit));
      }
    }
  }

 private:
  static constexpr std::size_t kBiases = Policy::kFeatures;
  static constexpr std::size_t kOutputs = kBiases + 1;
  static constexpr std::size_t kRows = kOutputs + 1;
  static constexpr int kBatch = 256;
  static constexpr float kRate = 0.003F;

  struct Trial {
    std::array<float, Policy::kFeatures> inputs;
    Row units;
    float odds;
    float cost;
  };

  void add_up_roles() {
    for (std::size_t role = 0; role < Policy::kRoles; ++role) {
      whole_[role].rows = shared_.rows;
      for (std::size_t row = 0; row < kRows; ++row)
        whole_[role].rows[row].add(own_[role].rows[row]);
    }
  }

  /// The error is the cost to expect if moves were drawn by their odds, and that of each two moves
  /// in the wrong order. Costs are damped, since a few are huge.
  void add_slopes(const Choice& choice) {
    Weights<kRows>& weights = whole_[choice.role];
    const auto count = static_cast<float>(choice.moves.size());
    trials_.resize(choice.moves.size());
    float first_rank = 0;
    float all_odds = 0;
    float expected = 0;
    float mean = 0;
    for (std::size_t index = 0; index < trials_.size(); ++index) {
      Trial& trial = trials_[index];
      for (std::size_t feature = 0; feature < Policy::kFeatures; ++feature)
        trial.inputs[feature] =
            (static_cast<float>(choice.moves[index].features[feature]) - means_[feature]) *
            scales_[feature];
      trial.units = weights.apply(0, trial.inputs);
      trial.units.add(weights.rows[kBiases]);
      trial.units = trial.units.within(0, kNoLimit);
      const float rank = trial.units.dot(weights.rows[kOutputs]);
      if (index == 0) first_rank = rank;
      trial.odds = std::exp(std::clamp(rank - first_rank, -30.F, 30.F));
      trial.cost = std::pow(choice.moves[index].nodes + 3, 0.7F);
      all_odds += trial.odds;
      expected += trial.odds * trial.cost;
      mean += trial.cost / count;
    }
    const float importance = std::pow(mean, -0.64F);
    for (const Trial& trial : trials_) {
      float slope = trial.odds / all_odds * (trial.cost - expected / all_odds);
      for (const Trial& other : trials_) {
        const float odds_of_worse = other.cost > trial.cost ? other.odds : trial.odds;
        slope +=
            (trial.cost - other.cost) * odds_of_worse / (trial.odds + other.odds) / (2 * count);
      }
      Row of_units{};
      of_units.add(weights.rows[kOutputs].through(trial.units, kNoLimit), importance * slope);
      weights.slopes[kOutputs].add(trial.units, importance * slope);
      weights.slopes[kBiases].add(of_units);
      weights.add_slopes(0, trial.inputs, of_units);
    }
  }

  const std::vector<Choice>& choices_;
  Random& random_;
  std::array<float, Policy::kFeatures> means_{};
  std::array<float, Policy::kFeatures> scales_{};
  Weights<kRows> shared_;
  std::array<Weights<kRows>, Policy::kRoles> own_;
  std::array<Weights<kRows>, Policy::kRoles> whole_;
  std::vector<Trial> trials_;
};

}  // namespace fourfold::core
