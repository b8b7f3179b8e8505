#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "game/connect4/board.hpp"

namespace fourfold::core {

/// Plain minimax on an array of cells, with no pruning and no code in common with the bitboards or
/// the search. It is slow, and right by inspection.
class ReferenceSolver {
 public:
  explicit ReferenceSolver(Board board)
      : width_(board.width()), height_(board.height()), line_length_(board.line_length()) {}

  /// The score after legal moves, with columns counted from 0.
  int score(const std::vector<int>& moves);

 private:
  char& at(int column, int row) { return cells_[column * height_ + row]; }
  /// The row that the stone lands in, or -1 for a full column.
  int drop(int column, char stone);
  bool makes_line(int column, int row);
  int minimax(int stones);

  int width_;
  int height_;
  int line_length_;
  std::string cells_;
  std::unordered_map<std::string, std::int8_t> known_;
};

}  // namespace fourfold::core
