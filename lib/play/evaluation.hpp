#pragma once

#include "connect4/position.hpp"

namespace fourfold::core {

/// Guesses who stands better, from the lines that each side can still complete.
class Evaluation {
 public:
  /// No guess comes near this.
  static constexpr int kLimit = 100'000;

  explicit Evaluation(BoardSize board);

  /// Above 0 if the mover seems to stand better. A line that is still open is worth 2.
  [[nodiscard]] int operator()(const Position& position) const;

 private:
  [[nodiscard]] int prospects(const Position& position, Bits own, Bits own_rows) const;

  Bits all_cells_;
  Bits first_players_rows_ = 0;
};

}  // namespace fourfold::core
