#pragma once

#include <string>
#include <vector>

#include "long_solve/checkpoint/tracker.hpp"
#include "solving/answer.hpp"

namespace fourfold::core {

/// What goes between rank 0 and another, either way. Each thread has at most one position at a
/// time, so its number tells which.
struct SolvingLetter {
  bool is_last = false;
  std::vector<std::pair<int, Position>> positions;
  std::vector<std::pair<int, Answer>> answers;
  checkpoint::News news;

  [[nodiscard]] std::string encode() const;
  static SolvingLetter decode(std::string_view bytes, Board board);
};

}  // namespace fourfold::core
