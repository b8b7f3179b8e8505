#include "play/evaluation.hpp"

#include "connect4/tactics.hpp"

namespace fourfold::core {
namespace {

constexpr int kOpenLine = 2;
constexpr int kOpenPair = 3;
constexpr int kThreat = 8;
constexpr int kTimelyThreat = 24;

}  // namespace

/// When all other columns are full, the stones played so far say who must fill each cell of the
/// last. A threat on one's own rows tends to decide the game.
Evaluation::Evaluation(BoardSize board) : all_cells_(board.all_cells()) {
  for (int row = (board.cells() - board.height()) % 2; row < board.height(); row += 2)
    first_players_rows_ |= board.bottom_row() << row;
}

int Evaluation::operator()(const Position& position) const {
  const Bits rows = position.first_player_moves() ? first_players_rows_ : ~first_players_rows_;
  return prospects(position, position.mover(), rows) -
         prospects(position, position.waiter(), ~rows);
}

int Evaluation::prospects(const Position& position, Bits own, Bits own_rows) const {
  const Bits usable = own | (all_cells_ & ~position.occupied());
  const int stride = position.board().stride();
  int sum = 0;
  for (const int step : {1, stride - 1, stride, stride + 1}) {
    // Each line is marked by its first cell, and looked at as two halves.
    const Bits usable_halves = usable & (usable >> step);
    const Bits open = usable_halves & (usable_halves >> (2 * step));
    const Bits full_halves = own & (own >> step);
    const Bits begun_halves = own | (own >> step);
    const Bits pairs =
        full_halves | (full_halves >> (2 * step)) | (begun_halves & (begun_halves >> (2 * step)));
    sum += kOpenLine * count_bits(open) + kOpenPair * count_bits(open & pairs);
  }
  const Bits threats = threats_of(position, own);
  return sum + kThreat * count_bits(threats) + kTimelyThreat * count_bits(threats & own_rows);
}

}  // namespace fourfold::core
