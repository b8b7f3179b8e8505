#include "game/connect4/sampler.hpp"

#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

/// A ply counts as used up after this many games in a row have given nothing new.
constexpr int kPatience = 20000;

}  // namespace

Sampler::Sampler(Board board, PlyRange plies, std::uint64_t seed, bool with_wins_in_one)
    : board_(board), random_(seed), with_wins_in_one_(with_wins_in_one) {
  if (plies.first < 0 || plies.first > plies.last || plies.first >= board.cells() ||
      plies.last > board.cells()) {
    throw InputError(
        fmt::format("plies {}..{} do not fit: a game on {} is unfinished at plies 0..{}",
                    plies.first, plies.last, board.name(), board.cells() - 1));
  }
  for (int ply = plies.first; ply <= plies.last && ply < board.cells(); ++ply) {
    open_plies_.push_back(ply);
  }
}

std::optional<Moves> Sampler::next() {
  while (!open_plies_.empty()) {
    const auto ply = open_plies_.begin() + static_cast<int>(random_.below(open_plies_.size()));
    for (int attempt = 0; attempt < kPatience; ++attempt) {
      if (auto moves = play_random_game(*ply)) return moves;
    }
    open_plies_.erase(ply);
  }
  return std::nullopt;
}

/// Winning moves are passed over, or hardly a game would last to the late plies.
std::optional<Moves> Sampler::play_random_game(int ply) {
  Moves moves;
  Position position(board_);
  while (position.stones() < ply) {
    std::uint32_t untried = (std::uint32_t{1} << board_.width()) - 1;
    int column = 0;
    do {
      if (untried == 0) return std::nullopt;
      column = random_.between(0, board_.width() - 1);
      untried &= ~(std::uint32_t{1} << column);
    } while (!position.has_room(column) || position.wins_with(column));
    position.play(column);
    moves.push_back(column);
  }
  if (!with_wins_in_one_ && position.can_win_at_once()) return std::nullopt;
  if (!seen_.insert(position.folded_key()).second) return std::nullopt;
  return moves;
}

}  // namespace fourfold::core
