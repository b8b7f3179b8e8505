#pragma once

#include "game/search/layer.hpp"

namespace fourfold::core {

/// Guesses who wins a test, and how cheaply. Its value is `nodes ^ (-1/10)` for a proof of so many
/// nodes, and negative if the mover fails. It serves four in a row on every board, and affects
/// speed, never a score.
///
/// Each empty cell sums the patterns of kernel/patterns.hpp that it is part of. A layer then runs
/// down each column, since what a cell is worth depends on those above it. The head sees three
/// sums: of the cells before that layer, after it, and of the playable ones after it.
struct alignas(64) Network {
  static constexpr int kLineLength = 4;
  static constexpr std::size_t kPatterns = 8960;
  /// Whether the mover needs a win, and whether it would fill the last cell.
  static constexpr std::size_t kRoles = 4;

  // What stands for 1, in bits.
  static constexpr int kWeightBits = 6;
  static constexpr int kActivationBits = 5;
  static constexpr int kOutputBits = 8;
  static constexpr int kValueBits = kWeightBits + kActivationBits + kOutputBits;
  /// The three sums are divided by powers of two.
  static constexpr std::array<int, 3> kSumBits{3, 3, 2};

  std::array<std::array<std::int8_t, kUnits>, kPatterns> patterns;
  Layer<2 * kUnits> column;  ///< From a cell, and from this layer's result for the one above.
  UnitValues column_biases;
  Layer<3 * kUnits> head;
  std::array<UnitValues, kRoles>
      outputs;  ///< What each positive unit of the head adds to the value.
};

/// The one that bench/train_network made.
const Network& trained_network();

}  // namespace fourfold::core
