#pragma once

#include "long_solve/tracking/tracker.hpp"
#include "solving/answer.hpp"

namespace fourfold::core {

/// What goes between rank 0 and another, either way. Each thread has at most one position at a
/// time, so the lists have a place for each thread of the follower. A position brings its board,
/// with the length of a line.
struct RankMessage {
  bool is_last = false;
  std::vector<std::optional<Position>> positions;
  std::vector<std::optional<Answer>> answers;
  SearchUpdate update;

  [[nodiscard]] std::string encode() const;
  /// Throws FormatError.
  static RankMessage decode(std::string_view bytes);
};

}  // namespace fourfold::core
