#include "checking/verify/narrow.hpp"

#include <utility>

#include "game/notation/moves.hpp"

namespace fourfold::core {

std::optional<Witness> narrow(Board board, Moves moves, const Disagreement& disagreement) {
  std::optional<Witness> deepest;
  for (auto found = disagreement(moves); found;) {
    const Position position(board, moves);
    deepest = {position, format_moves(moves, board), *std::exchange(found, std::nullopt)};
    for (const int column : position.legal_moves()) {
      if (position.after(column).is_over()) continue;
      moves.push_back(column);
      found = disagreement(moves);
      if (found) break;
      moves.pop_back();
    }
  }
  return deepest;
}

Witness witness_of(const Position& position, const std::optional<Moves>& moves) {
  return {position, moves ? format_moves(*moves, position.board()) : format_position(position)};
}

}  // namespace fourfold::core
