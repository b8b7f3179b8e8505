#pragma once

#include "game/connect4/position.hpp"

namespace fourfold::core {

/// No guess comes near this.
constexpr int kEvaluationLimit = 100'000;

/// One side's stones, and the empty cells that would give it a line.
template <class Word>
struct Army {
  Word stones;
  Word threats;
};

/// Guesses who stands better, from the lines that each side can still complete. `Word` must have
/// room for the board. `kStride` is the board's, which makes shifts quicker, or else 0.
template <class Word, int kStride>
class Evaluation {
 public:
  /// When all other columns are full, the stones played so far say who must fill each cell of the
  /// last. A threat on one's own rows tends to decide the game.
  explicit Evaluation(Board board)
      : all_cells_(static_cast<Word>(board.all_cells())), stride_(board.stride()) {
    for (int row = (board.cells() - board.height()) % 2; row < board.height(); row += 2)
      first_players_rows_ |= static_cast<Word>(board.bottom_row() << row);
  }

  [[nodiscard]] int stride() const { return kStride != 0 ? kStride : stride_; }

  /// Above 0 if the mover seems to stand better. A line that is still open is worth 2.
  [[nodiscard]] int operator()(const Army<Word>& mover, const Army<Word>& waiter,
                               bool first_player_moves) const {
    const Word rows = first_player_moves ? first_players_rows_ : ~first_players_rows_;
    return prospects(mover, waiter.stones, rows) - prospects(waiter, mover.stones, ~rows);
  }

 private:
  static constexpr int kOpenLine = 2;
  static constexpr int kOpenPair = 3;
  static constexpr int kThreat = 8;
  static constexpr int kTimelyThreat = 24;

  [[nodiscard]] int prospects(const Army<Word>& army, Word others, Word own_rows) const {
    const Word own = army.stones;
    const Word usable = all_cells_ & ~others;
    int sum =
        kThreat * count_bits(army.threats) + kTimelyThreat * count_bits(army.threats & own_rows);
#pragma GCC unroll 4
    for (const int step : {1, stride() - 1, stride(), stride() + 1}) {
      // Each line is marked by its first cell, and looked at as two halves.
      const Word usable_halves = usable & (usable >> step);
      const Word open = usable_halves & (usable_halves >> (2 * step));
      const Word full_halves = own & (own >> step);
      const Word begun_halves = own | (own >> step);
      const Word pairs =
          full_halves | (full_halves >> (2 * step)) | (begun_halves & (begun_halves >> (2 * step)));
      sum += kOpenLine * count_bits(open) + kOpenPair * count_bits(open & pairs);
    }
    return sum;
  }

  Word all_cells_;
  Word first_players_rows_ = 0;
  int stride_;
};

}  // namespace fourfold::core
