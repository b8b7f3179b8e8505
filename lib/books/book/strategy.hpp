#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "books/book/coverage.hpp"
#include "game/connect4/huffman.hpp"
#include "plumbing/system/file.hpp"

namespace fourfold::core {

/// One move for each position of fewer than the coverage's `ply` stones that a player can meet who
/// follows it from a root. The moves keep the score, or only the outcome if the coverage is weak.
class Strategy {
 public:
  /// All roots must have the same ply.
  Strategy(Coverage coverage, Sides sides);

  [[nodiscard]] const Coverage& coverage() const { return coverage_; }
  [[nodiscard]] Sides sides() const { return sides_; }
  [[nodiscard]] std::size_t size() const;

  [[nodiscard]] std::optional<int> move(const Position& position) const;
  /// It holds for the mirror image too.
  void set_move(const Position& position, int column);

  /// The positions that have a move, by ply and then by key.
  [[nodiscard]] std::vector<Position> positions() const;
  /// The positions in which one side needs a move when it follows the strategy against every
  /// reply, up to mirror image and by ply. A line ends where its move is missing.
  [[nodiscard]] std::vector<Position> positions_met(Sides side) const;
  /// What is left of it for fewer sides or plies. Throws InputError for a side that it lacks.
  [[nodiscard]] Strategy cut_down(Sides sides, int ply) const;

  [[nodiscard]] std::string encode() const;
  /// Throws a FileError that names a damaged file.
  static Strategy decode(const FileContents& file);

 private:
  Coverage coverage_;
  Sides sides_;
  std::vector<std::map<HuffmanKey, std::uint8_t>> columns_;  // By ply, and by folded key.
};

bool looks_like_strategy(std::string_view bytes);

}  // namespace fourfold::core
