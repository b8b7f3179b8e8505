#pragma once

#include "float_layers.hpp"
#include "game/search/kernel/patterns.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// The Network in floating point, which learns by gradient descent. kernel/evaluate.hpp is the same
/// sum in whole numbers.
class NetworkLearner {
 public:
  explicit NetworkLearner(Random& random) {
    for (Row& row : patterns_) row = Row::noise(random, 0.1F);
    for (Row& row : layers_.rows) row = Row::noise(random, 0.2F);
    transpose();
  }

  /// Returns the error.
  template <class Shape>
  float learn(const Patterns<Shape>& patterns, float wanted, float rate) {
    // From the top of each column down.
    empty_.clear();
    for (auto left = patterns.empty(); !is_empty(left); left = without_lowest(left))
      empty_.push_back(first_cell(left));
    std::ranges::reverse(empty_);
    const Bits playable = to_integer(patterns.playable());
    const float error = evaluate(patterns, playable) - wanted;
    descend(patterns, playable, error, rate);
    if (++lessons_ % kBatch == 0) {
      layers_.descend(kLayerRate * rate, 0.01F);
      for (Row& row : layers_.rows) row = row.within(-kMostWeight, kMostWeight);
      transpose();
    }
    return error;
  }

  void round_into(Network& network) const {
    const auto whole = [](float number, int bits) {
      return static_cast<int>(std::nearbyint(number * static_cast<float>(1 << bits)));
    };
    for (std::size_t row = 0; row < patterns_.size(); ++row) {
      for (std::size_t unit = 0; unit < kUnits; ++unit)
        network.patterns[row][unit] =
            static_cast<std::int8_t>(whole(patterns_[row][unit], Network::kWeightBits));
    }
    for (std::size_t unit = 0; unit < kUnits; ++unit) {
      const auto weight = [&](std::size_t row, int bits = Network::kWeightBits) {
        return static_cast<std::int16_t>(whole(layers_.rows[row][unit], bits));
      };
      for (std::size_t row = 0; row < 2 * kUnits; ++row)
        network.column.weight(row, unit) = static_cast<std::int8_t>(weight(row));
      for (std::size_t row = 0; row < 3 * kUnits; ++row)
        network.head.weight(row, unit) = static_cast<std::int8_t>(weight(kHead + row));
      network.column_biases[unit] =
          weight(kBiases, Network::kWeightBits + Network::kActivationBits);
      for (std::size_t role = 0; role < Network::kRoles; ++role)
        network.outputs[role][unit] = weight(kOutputs + role, Network::kOutputBits);
    }
  }

 private:
  // The rows of `layers_`, after those of the layer that runs down the columns.
  static constexpr std::size_t kHead = 2 * kUnits;
  static constexpr std::size_t kBiases = kHead + 3 * kUnits;
  static constexpr std::size_t kOutputs = kBiases + 1;

  static constexpr float kMostWeight = 127.F / (1 << Network::kWeightBits);
  static constexpr float kMostActivation = 127.F / (1 << Network::kActivationBits);
  static constexpr int kBatch = 128;
  static constexpr float kLayerRate = 0.0012F;
  static constexpr float kPatternRate = 0.3F;

  static float share(std::size_t sum) {
    return 1.F / static_cast<float>(1 << Network::kSumBits[sum]);
  }

  template <class Shape>
  float evaluate(const Patterns<Shape>& patterns, Bits playable) {
    std::fill_n(cells_.begin(), Shape::kBits, Row{});
    for (const auto [pattern, first, step] : patterns.lines()) {
      const Row line = patterns_[pattern];
      for (int place = 0; place < 4; ++place) cells_[first + place * step].add(line);
    }
    sums_ = {};
    for (const int cell : empty_) results_[cell + 1] = {};
    for (const int cell : empty_) {
      cells_[cell].add(patterns_[patterns.of_cell(cell)]);
      cells_[cell] = cells_[cell].within(0, kMostActivation);
      Row units = layers_.apply(0, cells_[cell]);
      units.add(layers_.rows[kBiases]);
      units.add(layers_.apply(kUnits, results_[cell + 1]));
      results_[cell] = units.within(0, kMostActivation);
      sums_[0].add(cells_[cell], share(0));
      sums_[1].add(results_[cell], share(1));
      sums_[2].add(results_[cell],
                   share(2) * static_cast<float>(static_cast<int>(playable >> cell & 1)));
    }
    head_ = {};
    for (const int pattern : patterns.counts()) head_.add(patterns_[pattern]);
    for (std::size_t kind = 0; kind < sums_.size(); ++kind) {
      sums_[kind] = sums_[kind].within(0, kMostActivation);
      head_.add(layers_.apply(kHead + kind * kUnits, sums_[kind]));
    }
    head_ = head_.within(0, kNoLimit);
    return head_.dot(layers_.rows[kOutputs + patterns.role()]);
  }

  template <class Shape>
  void descend(const Patterns<Shape>& patterns, Bits playable, float error, float rate) {
    layers_.slopes[kOutputs + patterns.role()].add(head_, error);
    Row of_head{};
    of_head.add(layers_.rows[kOutputs + patterns.role()].through(head_, kNoLimit), error);
    for (const int pattern : patterns.counts()) adjust(pattern, of_head, rate);
    std::array<Row, 3> of_sums{};
    for (std::size_t kind = 0; kind < sums_.size(); ++kind) {
      of_sums[kind].add(
          back(kHead + kind * kUnits, sums_[kind], of_head).through(sums_[kind], kMostActivation),
          share(kind));
    }

    std::fill_n(of_cells_.begin(), Shape::kBits, Row{});
    Row of_result{};
    for (auto next = empty_.rbegin(); next != empty_.rend(); ++next) {
      const int cell = *next;
      if ((playable >> cell & 1) != 0) of_result = of_sums[2];
      of_result.add(of_sums[1]);
      const Row of_units = of_result.through(results_[cell], kMostActivation);
      layers_.slopes[kBiases].add(of_units);
      of_result = back(kUnits, results_[cell + 1], of_units);
      Row of_cell = back(0, cells_[cell], of_units);
      of_cell.add(of_sums[0]);
      of_cells_[cell] = of_cell.through(cells_[cell], kMostActivation);
      adjust(patterns.of_cell(cell), of_cells_[cell], rate);
    }
    for (const auto [pattern, first, step] : patterns.lines()) {
      Row of_line{};
      for (int place = 0; place < 4; ++place) of_line.add(of_cells_[first + place * step]);
      adjust(pattern, of_line, rate);
    }
  }

  /// Takes note of the slopes of some rows, and returns those of their inputs.
  Row back(std::size_t first, const Row& inputs, const Row& of_units) {
    layers_.add_slopes(first, inputs, of_units);
    return transposed_.apply(first, of_units);
  }

  /// A pattern learns the more slowly the more it has learnt.
  void adjust(int pattern, const Row& slopes, float rate) {
    learnt_[pattern] += slopes.dot(slopes);
    patterns_[pattern].add(slopes, -kPatternRate * rate / std::sqrt(learnt_[pattern]));
    patterns_[pattern] = patterns_[pattern].within(-kMostWeight, kMostWeight);
  }

  void transpose() {
    for (std::size_t row = 0; row < kBiases; ++row) {
      for (std::size_t unit = 0; unit < kUnits; ++unit)
        transposed_.rows[row / kUnits * kUnits + unit][row % kUnits] = layers_.rows[row][unit];
    }
  }

  std::vector<Row> patterns_ = std::vector<Row>(Network::kPatterns);
  std::vector<float> learnt_ = std::vector<float>(Network::kPatterns, 0.1F);
  Weights<kOutputs + Network::kRoles> layers_;
  Weights<kBiases> transposed_;
  std::uint64_t lessons_ = 0;

  // Of the last position.
  std::vector<int> empty_;
  std::array<Row, Board::kMaxBits> cells_{};
  std::array<Row, Board::kMaxBits> results_{};
  std::array<Row, Board::kMaxBits> of_cells_{};
  std::array<Row, 3> sums_{};
  Row head_{};
};

}  // namespace fourfold::core::FOURFOLD_ISA
