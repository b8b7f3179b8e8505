#pragma once

#include "game/connect4/lines.hpp"
#include "game/connect4/position.hpp"

namespace fourfold::core {

/// No guess comes near this.
constexpr int kEvaluationLimit = 100'000;

/// One side's stones, and the empty cells that would give it a line.
template <class Word>
struct StonesAndThreats {
  Word stones;
  Word threats;
};

/// Guesses who stands better, from the lines that each side can still complete. `Word` must have
/// room for the board. `kIsStandard` says that it is the standard one, which makes shifts quicker.
template <class Word, bool kIsStandard>
class Evaluation {
 public:
  /// When all other columns are full, the stones played so far say who must fill each cell of the
  /// last. A threat on one's own rows tends to decide the game.
  explicit Evaluation(Board board)
      : all_cells_(static_cast<Word>(board.all_cells())), board_(board) {
    for (int row = (board.cells() - board.height()) % 2; row < board.height(); row += 2)
      first_players_rows_ |= static_cast<Word>(board.bottom_row() << row);
  }

  [[nodiscard]] Board board() const { return kIsStandard ? Board() : board_; }

  /// Above 0 if the mover seems to stand better. A line that is still open is worth 2.
  [[nodiscard]] int operator()(const StonesAndThreats<Word>& mover,
                               const StonesAndThreats<Word>& waiter,
                               bool first_player_moves) const {
    const Word rows = first_player_moves ? first_players_rows_ : ~first_players_rows_;
    return prospects(mover, waiter.stones, rows) - prospects(waiter, mover.stones, ~rows);
  }

 private:
  static constexpr int kOpenLine = 2;
  static constexpr int kTwoShort = 3;  // An open line that lacks at most two stones.
  static constexpr int kThreat = 8;
  static constexpr int kTimelyThreat = 24;

  [[nodiscard]] int prospects(const StonesAndThreats<Word>& side, Word others,
                              Word own_rows) const {
    const Word own = side.stones;
    const Word usable = all_cells_ & ~others;
    int sum =
        kThreat * count_bits(side.threats) + kTimelyThreat * count_bits(side.threats & own_rows);
    const int stride = board().stride();
#pragma GCC unroll 4
    for (const int step : {1, stride - 1, stride, stride + 1}) {
      const Word open = filled_lines(usable, step, board().line_length()).wholly;
      const Word two_short = filled_lines(own, step, board().line_length()).but_for_two;
      sum += kOpenLine * count_bits(open) + kTwoShort * count_bits(open & two_short);
    }
    return sum;
  }

  Word all_cells_;
  Word first_players_rows_ = 0;
  Board board_;
};

}  // namespace fourfold::core
