#include "reference_solver.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace fourfold::core {
namespace {

constexpr char kEmpty = '.';

char stone_of(int stones) { return stones % 2 == 0 ? 'x' : 'o'; }

}  // namespace

int ReferenceSolver::score(const std::vector<int>& moves) {
  cells_.assign(static_cast<std::size_t>(width_) * height_, kEmpty);
  int stones = 0;
  for (const int column : moves) {
    if (makes_line(column, drop(column, stone_of(stones))))
      return -((width_ * height_ + 1 - stones) / 2);
    ++stones;
  }
  return minimax(stones);
}

int ReferenceSolver::drop(int column, char stone) {
  for (int row = 0; row < height_; ++row) {
    if (at(column, row) != kEmpty) continue;
    at(column, row) = stone;
    return row;
  }
  return -1;
}

bool ReferenceSolver::makes_line(int column, int row) {
  for (const auto& [right, up] : {std::pair{1, 0}, {0, 1}, {1, 1}, {1, -1}}) {
    int length = 1;
    for (const int way : {-1, 1}) {
      int x = column + way * right;
      int y = row + way * up;
      for (; x >= 0 && x < width_ && y >= 0 && y < height_ && at(x, y) == at(column, row);
           ++length) {
        x += way * right;
        y += way * up;
      }
    }
    if (length >= line_length_) return true;
  }
  return false;
}

int ReferenceSolver::minimax(int stones) {
  if (stones == width_ * height_) return 0;
  if (const auto found = known_.find(cells_); found != known_.end()) return found->second;
  int best = std::numeric_limits<int>::min();
  for (int column = 0; column < width_; ++column) {
    const int row = drop(column, stone_of(stones));
    if (row < 0) continue;
    best = std::max(
        best, makes_line(column, row) ? (width_ * height_ + 1 - stones) / 2 : -minimax(stones + 1));
    at(column, row) = kEmpty;
  }
  known_[cells_] = static_cast<std::int8_t>(best);
  return best;
}

}  // namespace fourfold::core
