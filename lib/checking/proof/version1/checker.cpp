#include "checking/proof/version1/checker.hpp"

#include <cstdint>
#include <unordered_set>

#include "checking/proof/version1/game.hpp"

namespace fourfold::core::proof::version1 {
namespace {

struct KeyHash {
  std::size_t operator()(Game::Key key) const noexcept {
    return static_cast<std::uint64_t>(key) +
           0x9e3779b97f4a7c15 * static_cast<std::uint64_t>(key >> 64);
  }
};

/// Shows that the *prover* scores at least `target`, whatever its opponent does.
class Playout {
 public:
  Playout(const Proof& proof, int target, const Chooser& choose)
      : game_(proof.width, proof.height), target_(target), choose_(choose) {}

  void run(const std::vector<int>& opening, bool prover_moves) {
    int last_win = 0;
    for (const int column : opening) {
      require(last_win == 0 && game_.has_room(column), "the position has an illegal move");
      if (game_.wins_with(column)) last_win = game_.win_score(0);
      game_.play(column);
    }
    if (last_win > 0) {
      require((prover_moves ? -last_win : last_win) >= target_,
              "the game ended with another score");
    } else if (prover_moves) {
      provers_turn();
    } else {
      opponents_turn();
    }
  }

 private:
  void provers_turn() {
    // The worst that can happen is a loss to the opponent's next stone.
    if (-game_.win_score(1) >= target_) return;
    require(!game_.is_full(), "the game ends in a draw");
    require(game_.win_score(0) >= target_, "the win comes too late");
    for (int column = 0; column < game_.width(); ++column) {
      if (game_.wins_with(column)) return;
    }
    for (int column = 0; column < game_.width(); ++column) {
      if (game_.has_room(column) && proven_.contains(game_.key_after(column))) return;
    }
    const int column = choose_(game_.moves());
    require(game_.has_room(column), "the strategy has no legal move");
    game_.play(column);
    opponents_turn();
    game_.undo();
  }

  void opponents_turn() {
    if (-game_.win_score(0) >= target_) return;
    require(!game_.is_full(), "the game ends in a draw");
    for (int column = 0; column < game_.width(); ++column) {
      if (!game_.has_room(column)) continue;
      const bool wins = game_.wins_with(column);
      game_.play(column);
      require(!wins, "the opponent wins too soon");
      provers_turn();
      game_.undo();
    }
    proven_.insert(game_.key());
  }

  void require(bool holds, const char* otherwise) const {
    if (!holds) throw Refutation(otherwise, game_.moves());
  }

  Game game_;
  int target_;
  const Chooser& choose_;
  std::unordered_set<Game::Key, KeyHash> proven_;  // Positions with the opponent to move.
};

}  // namespace

void play_strategy(const Proof& proof, Side side, const Chooser& choose) {
  const bool is_mover = side == Side::kMover;
  Playout(proof, is_mover ? proof.score : -proof.score, choose).run(proof.moves, is_mover);
}

void check_proof(const Proof& proof, const Observer& observer) {
  Progress progress{"checking", 0, proof.of_mover.size() + proof.of_waiter.size()};
  for (const Side side : {Side::kMover, Side::kWaiter}) {
    const Strategy& strategy = side == Side::kMover ? proof.of_mover : proof.of_waiter;
    std::size_t next = 0;
    play_strategy(proof, side, [&](const std::vector<int>& /*moves*/) {
      if (++progress.done % 4096 == 0) observer(progress);
      return next < strategy.size() ? static_cast<unsigned char>(strategy[next++]) : -1;
    });
    if (next < strategy.size()) throw Refutation("a strategy has moves left over", proof.moves);
  }
}

}  // namespace fourfold::core::proof::version1
