#include "game/connect4/tactics.hpp"

#include "game/connect4/lines.hpp"
#include "game/connect4/score.hpp"

namespace fourfold::core {
namespace {

Bits safe_cells(const Position& position) {
  const Board board = position.board();
  return safe_cells_in((position.occupied() + board.bottom_row()) & board.all_cells(),
                       threats_of(position, position.waiter()));
}

}  // namespace

SafeMoves::SafeMoves(const Position& position) {
  const Board board = position.board();
  const Bits safe = safe_cells(position);
  for (int rank = 0; rank < board.width(); ++rank) {
    const Bits move = safe & board.column_cells(board.central_column(rank));
    if (move == 0) continue;
    const int threats = count_bits(threats_of(position, position.mover() | move) & ~move);
    std::size_t place = count_++;
    for (; place > 0 && moves_[place - 1].threats < threats; --place)
      moves_[place] = moves_[place - 1];
    moves_[place] = {board.central_column(rank), threats};
  }
}

bool has_safe_move(const Position& position) { return safe_cells(position) != 0; }

Moves winning_moves(const Position& position) {
  if (!position.can_win_at_once()) return {};
  Moves moves = position.legal_moves();
  std::erase_if(moves, [&](int column) { return !position.wins_with(column); });
  return moves;
}

Moves non_losing_moves(const Position& position) {
  if (position.is_over()) return {};
  Moves moves = winning_moves(position);
  const SafeMoves safe(position);
  for (const SafeMoves::Move& move : safe.all()) {
    if (!position.wins_with(move.column)) moves.push_back(move.column);
  }
  return moves;
}

bool is_forced(const Position& position) {
  return position.can_win_at_once() || count_bits(safe_cells(position)) <= 1;
}

int roll_out(Position position) {
  if (const auto score = immediate_score(position)) return *score;
  for (int sign = 1;; sign = -sign) {
    const SafeMoves moves(position);
    if (moves.all().empty()) return sign * score_when_stuck(position);
    position.play(moves.all()[0].column);
  }
}

}  // namespace fourfold::core
