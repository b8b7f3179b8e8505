#pragma once

#include "amazons/notation/grid.hpp"
#include "files/streams/line_source.hpp"

namespace fourfold::core::amazons {

struct PositionEntry {
  std::uint64_t line = 0;
  State state{Size()};
  std::string error;   ///< Why it is refused; empty if it is not.
  std::string source;  ///< The file and the line, for whoever knows the file to fill in.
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
  /// Nothing at the end or, unless it must come, after a short wait.
  std::optional<std::string> line_ahead(std::size_t ahead, bool must_come);
  std::vector<GridRow> read_rows(const GridRow& first);
  bool starts_other_grid(std::size_t height);
  std::optional<Colour> read_turn();
  State read_tree(std::string line);

  LineSource lines_;
  State start_;
  Heartbeat heartbeat_;
  std::string leftover_;  // What follows a tree on its last line.
};

}  // namespace fourfold::core::amazons
