#pragma once

#include <cstdint>

#include "game/connect4/board.hpp"

namespace fourfold::core {

/// Random numbers that depend only on a seed and a subject, such as a position's key, and so not on
/// threads or on the order of the work. They are SplitMix64's, which costs nothing to start.
///
/// Users' splits rest on these numbers, so they must never change.
class Dice {
 public:
  Dice(std::uint64_t seed, Bits subject) : state_(seed) {
    state_ = next() ^ static_cast<std::uint64_t>(subject);
    state_ = next() ^ static_cast<std::uint64_t>(subject >> 64);
  }

  std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  std::uint64_t below(std::uint64_t limit) {
    return static_cast<std::uint64_t>((Bits{next()} * limit) >> 64);
  }

 private:
  std::uint64_t state_;
};

}  // namespace fourfold::core
