#pragma once

#include <array>
#include <string_view>

namespace fourfold::core {

/// What a move gives away, from the least to the most.
enum class Mistake { kNone, kSlowerWin, kSoonerLoss, kWinToDraw, kDrawToLoss, kWinToLoss };

/// Both scores are for the player who moves: the position's, and that of the move.
constexpr Mistake mistake_between(int before, int after) {
  if (after == before) return Mistake::kNone;
  if (before < 0) return Mistake::kSoonerLoss;
  if (before == 0) return Mistake::kDrawToLoss;
  return after > 0 ? Mistake::kSlowerWin : after == 0 ? Mistake::kWinToDraw : Mistake::kWinToLoss;
}

/// A blunder changes the outcome, and not only the length of the game.
constexpr bool is_blunder(Mistake mistake) { return mistake >= Mistake::kWinToDraw; }

/// For programs.
constexpr std::string_view name_of(Mistake mistake) {
  return std::array{"none",        "slower_win",   "sooner_loss",
                    "win_to_draw", "draw_to_loss", "win_to_loss"}
      .at(static_cast<std::size_t>(mistake));
}

/// For people.
constexpr std::string_view describe(Mistake mistake) {
  return std::array{"is best",
                    "wins more slowly",
                    "loses sooner",
                    "turns a win into a draw",
                    "turns a draw into a loss",
                    "turns a win into a loss"}
      .at(static_cast<std::size_t>(mistake));
}

}  // namespace fourfold::core
