#pragma once

// The rules and the distances on an array of letters, slow and right by inspection.

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "amazons/notation/grid.hpp"
#include "amazons/state/game.hpp"

namespace fourfold::core::amazons {

class PlainBoard {
 public:
  static constexpr int kNever = 1000;

  explicit PlainBoard(const State& state) : size_(state.size().width), cells_(kSquares, 'x') {
    for (int square = 0; square < kSquares; ++square) cells_[square] = symbol_at(state, square);
  }

  [[nodiscard]] char at(int square) const { return cells_[square]; }

  /// The squares that a piece gets to in at most `range` steps in a line, over the given symbols.
  [[nodiscard]] std::vector<Square> lines_from(int square, int range,
                                               std::string_view open = ".") const {
    std::vector<Square> squares;
    for (int down = -1; down <= 1; ++down) {
      for (int right = -1; right <= 1; ++right) {
        for (int steps = 1; steps <= range && (down != 0 || right != 0); ++steps) {
          const int row = square / 10 + steps * down;
          const int column = square % 10 + steps * right;
          if (row < 0 || row >= size_ || column < 0 || column >= size_ ||
              open.find(cells_[10 * row + column]) == std::string_view::npos) {
            break;
          }
          squares.push_back(10 * row + column);
        }
      }
    }
    return squares;
  }

  std::vector<Move> moves(char side) {
    std::vector<Move> found;
    for (Square from = 0; from < kSquares; ++from) {
      if (cells_[from] != side) continue;
      cells_[from] = '.';
      for (const Square to : lines_from(from, size_)) {
        for (const Square arrow : lines_from(to, size_)) found.push_back({from, to, arrow});
      }
      cells_[from] = side;
    }
    return found;
  }

  /// The fewest moves of that range from any of the side's queens to each square.
  [[nodiscard]] std::vector<int> distances(char side, int range) const {
    std::vector<int> distance(kSquares, kNever);
    std::vector<int> queue;
    for (int square = 0; square < kSquares; ++square) {
      if (cells_[square] != side) continue;
      distance[square] = 0;
      queue.push_back(square);
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const Square square : lines_from(queue[next], range)) {
        if (distance[square] != kNever) continue;
        distance[square] = distance[queue[next]] + 1;
        queue.push_back(square);
      }
    }
    return distance;
  }

  /// The most moves that the side can make if the other makes none.
  int most_moves(char side) {
    const std::string before = cells_;
    if (const auto known = most_moves_.find(side + before); known != most_moves_.end())
      return known->second;
    int most = 0;
    for (const Move move : moves(side)) {
      cells_[move.from] = '.';
      cells_[move.to] = side;
      cells_[move.arrow] = 'x';
      most = std::max(most, 1 + most_moves(side));
      cells_ = before;
    }
    return most_moves_[side + before] = most;
  }

 private:
  int size_;
  std::string cells_;
  std::map<std::string, int> most_moves_;
};

constexpr char letter_of(Colour colour) { return colour == kWhite ? 'W' : 'B'; }

/// Every position of some random games on each size of board.
inline std::vector<State> random_states(int games_per_size, std::uint64_t seed) {
  Random random(seed);
  std::vector<State> states;
  for (int game = 0; game < 7 * games_per_size; ++game) {
    states.emplace_back(kSmallestSize + game % 7);
    while (!states.back().is_over())
      states.push_back(states.back().after(random_move(states.back(), random)));
  }
  return states;
}

}  // namespace fourfold::core::amazons
