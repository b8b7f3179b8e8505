// What can be seen of a position without a search.

#include "game/connect4/tactics.hpp"

#include "game/connect4/huffman.hpp"
#include "game/connect4/score.hpp"
#include "interfaces/api/bridge.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::v1 {

std::string Position::key() const { return fmt::format("{}", Access::inner(*this).folded_key()); }

std::string Position::huffman_key() const {
  const HuffmanKey key = core::huffman_key(Access::inner(*this));
  std::string bits;
  for (int index = HuffmanKey::length(board_of(size_), stones()) - 1; index >= 0; --index)
    bits += key.bit(index) ? '1' : '0';
  return bits;
}

std::vector<int> Position::heights() const {
  const core::Position position = Access::inner(*this);
  std::vector<int> counts(size_.width);
  for (int column = 0; column < size_.width; ++column)
    counts[column] = count_bits(position.occupied() & position.board().column_cells(column));
  return counts;
}

std::vector<int> Position::winning_moves() const {
  return is_over() ? Moves() : core::winning_moves(Access::inner(*this));
}

std::vector<int> Position::non_losing_moves() const {
  return is_over() ? Moves() : core::non_losing_moves(Access::inner(*this));
}

std::vector<int> Position::ordered_moves() const {
  Moves moves = non_losing_moves();
  for (const int column : Access::inner(*this).legal_moves()) {
    if (std::count(moves.begin(), moves.end(), column) == 0) moves.push_back(column);
  }
  return moves;
}

std::vector<std::pair<int, int>> Position::threats(int player) const {
  if (player != 1 && player != 2) throw InputError("a player is 1 or 2");
  const core::Position position = Access::inner(*this);
  const Bits found =
      threats_of(position, position.first_player() ^ (player == 1 ? 0 : position.occupied()));
  std::vector<std::pair<int, int>> cells;
  for (int column = 0; column < size_.width; ++column) {
    for (int row = 0; row < size_.height; ++row) {
      if ((found & position.board().cell(column, row)) != 0) cells.emplace_back(column, row);
    }
  }
  return cells;
}

int Position::rollout() const { return roll_out(Access::inner(*this)); }

int Position::plies_left(int score) const {
  const core::Position position = Access::inner(*this);
  if (const Bounds possible = possible_scores(position); !possible.contains(score)) {
    throw InputError(fmt::format("the score there is from {} to {}, not {}", possible.lower,
                                 possible.upper, score));
  }
  return core::plies_left(position, score);
}

}  // namespace fourfold::v1
