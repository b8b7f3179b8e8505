#pragma once

#include <cstdint>
#include <string>

#include "amazons/state/state.hpp"
#include "streams/line_source.hpp"

namespace fourfold::amazons {

struct PositionEntry {
  std::uint64_t line = 0;
  State state{kLargestSize};
  std::string error;  ///< Why it is refused; empty if it is not.
};

/// The positions of a text: lines of moves, drawn grids and SGF game trees, in any mixture.
class PositionReader {
 public:
  /// Lines of moves are played from `start`.
  PositionReader(
      std::unique_ptr<ByteSource> text, const State& start, Heartbeat heartbeat = [] {})
      : lines_(std::move(text)), start_(start), heartbeat_(std::move(heartbeat)) {}

  /// Once a grid or a tree has begun, this waits for its end.
  Arrival next(PositionEntry& entry, Wait wait);

 private:
  State read_grid(std::string_view first_row);
  State read_tree(std::string line);

  LineSource lines_;
  State start_;
  Heartbeat heartbeat_;
  std::string leftover_;  // What follows a tree on its last line.
};

}  // namespace fourfold::amazons
