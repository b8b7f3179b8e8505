#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace fourfold::core {

/// Guesses who wins a test, and how cheaply, from the patterns of kernel/patterns.hpp. Its value is
/// `nodes ^ (-1/10)` for a proof of so many nodes, and negative if the mover fails. It serves every
/// board, and like the weights it affects speed, never a score.
template <class Number>
struct alignas(64) NetworkOf {
  static constexpr std::size_t kPatterns = 8960;
  static constexpr std::size_t kUnits = 32;
  static constexpr std::size_t kRoles = 4;
  using Row = std::array<Number, kUnits>;

  std::array<Row, kPatterns> patterns;  ///< What each pattern adds to each unit.
  std::array<Row, kRoles> outputs;      ///< What each positive unit adds to the value.
};

/// In whole numbers, so that every machine searches the same nodes.
using Network = NetworkOf<std::int8_t>;
constexpr int kPatternScale = 64;
constexpr int kOutputScale = 256;

/// The one that bench/train made.
const Network& trained_network();

}  // namespace fourfold::core
