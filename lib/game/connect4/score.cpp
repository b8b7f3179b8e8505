#include "game/connect4/score.hpp"

#include <cstdlib>

namespace fourfold::core {

std::optional<int> immediate_score(const Position& position) {
  if (position.is_lost()) return -win_score(position.board(), position.stones() - 1);
  if (position.empty_cells() == 0) return 0;
  if (position.can_win_at_once()) return win_score(position.board(), position.stones());
  return std::nullopt;
}

int plies_left(const Position& position, int score) {
  if (score == 0) return position.empty_cells();
  // Two plies share each score; the winner moves on the odd one if it is the mover.
  const int latest = position.empty_cells() + 2 - 2 * std::abs(score);
  return (latest % 2 != 0) == (score > 0) ? latest : latest - 1;
}

Bounds possible_scores(const Position& position) {
  if (const auto score = immediate_score(position)) return Bounds::exactly(*score);
  return {-win_score(position.board(), position.stones() + 1),
          win_score(position.board(), position.stones() + 2)};
}

}  // namespace fourfold::core
