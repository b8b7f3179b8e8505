#pragma once

#include "game/search/layer.hpp"

namespace fourfold::core {

/// Ranks a move by how few nodes its node will take if that move is tried first. It is a network
/// over the bytes that kernel/move_order.hpp collects, and affects speed, never a score.
struct alignas(64) Policy {
  static constexpr std::size_t kFeatures = 80;
  /// Whether the mover needs a win, and whether it would fill the last cell.
  static constexpr std::size_t kRoles = 4;
  /// A move with this much more rank is e times as likely to be the cheaper.
  static constexpr int kRankUnit = 1 << 19;

  struct Role {
    Layer<kFeatures> layer;
    UnitValues biases;
    UnitValues outputs;  ///< What each positive unit adds to the rank.
  };
  std::array<Role, kRoles> roles;
};

/// The one that bench/train_policy made.
const Policy& trained_policy();

}  // namespace fourfold::core
