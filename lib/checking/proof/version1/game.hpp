#pragma once

#include <array>
#include <vector>

namespace fourfold::core::proof::version1 {

/// The rules of Connect-4 on an array of cells. The checker of version 1 has these to itself, so
/// that a fault in the search's bitboards cannot reach it.
class Game {
 public:
  using Key = __uint128_t;

  /// `width * (height + 1)` must be at most 128.
  Game(int width, int height)
      : width_(width),
        height_(height),
        stride_(height + 1),
        cells_(static_cast<std::size_t>(width + 3) * stride_) {}

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] const std::vector<int>& moves() const { return moves_; }
  [[nodiscard]] int stones() const { return static_cast<int>(moves_.size()); }
  [[nodiscard]] bool is_full() const { return stones() == width_ * height_; }
  [[nodiscard]] bool has_room(int column) const {
    return column >= 0 && column < width_ && heights_[column] < height_;
  }

  /// The score for winning with the stone that comes `plies` after the next; 0 if there is none.
  [[nodiscard]] int win_score(int plies) const {
    return (width_ * height_ + 1 - stones() - plies) / 2;
  }

  /// Whether the column has room, and the next stone makes four in a row there.
  [[nodiscard]] bool wins_with(int column) const {
    if (!has_room(column)) return false;
    const int landing = landing_cell(column);
    for (const int step : {1, stride_ - 1, stride_, stride_ + 1}) {
      int length = 1;
      for (int cell = landing + step; cells_[cell] == next_stone(); cell += step) ++length;
      for (int cell = landing - step; cells_[cell] == next_stone(); cell -= step) ++length;
      if (length >= 4) return true;
    }
    return false;
  }

  void play(int column) {
    key_ = key_after(column);
    cells_[landing_cell(column)] = next_stone();
    ++heights_[column];
    moves_.push_back(column);
  }
  void undo() {
    const int column = moves_.back();
    moves_.pop_back();
    --heights_[column];
    cells_[landing_cell(column)] = kEmpty;
    key_ -= key_step(column);
  }

  /// Different for each position: a column is a number whose binary digits are 1 and 2.
  [[nodiscard]] Key key() const { return key_; }
  [[nodiscard]] Key key_after(int column) const { return key_ + key_step(column); }

 private:
  static constexpr char kEmpty = 0;

  [[nodiscard]] char next_stone() const { return stones() % 2 == 0 ? 1 : 2; }
  /// The board has a frame of empty cells, where every line ends.
  [[nodiscard]] int landing_cell(int column) const {
    return (column + 1) * stride_ + 1 + heights_[column];
  }
  [[nodiscard]] Key key_step(int column) const {
    return static_cast<Key>(next_stone()) << (column * stride_ + heights_[column]);
  }

  int width_;
  int height_;
  int stride_;
  std::vector<char> cells_;
  std::array<int, 32> heights_{};
  std::vector<int> moves_;
  Key key_ = 0;
};

}  // namespace fourfold::core::proof::version1
