#include "game/search/driver.hpp"

#include <algorithm>

namespace fourfold::core {
namespace {

// Short wins are looked for from this many moves away, this many further each time, and down to
// this score.
constexpr int kFirstLook = 5;
constexpr int kLookStep = 2;
constexpr int kLongWin = 6;

}  // namespace

TargetChooser::TargetChooser(const Position& position, Driver driver,
                             std::optional<int> first_guess, bool weak)
    : driver_(driver),
      first_guess_(first_guess),
      weak_(weak),
      nodes_for_looking_(std::uint64_t{1} << std::min(position.empty_cells() * 5 / 16, 20)),
      short_win_(win_score(position.board(), position.stones()) - kFirstLook) {}

int TargetChooser::next(Bounds known, std::uint64_t nodes) {
  if (!first_guess_) {
    if (const auto target = look_for_short_win(known, nodes)) return *target;
  }
  if (weak_) return std::clamp(first_guess_.value_or(1) > 0 ? 1 : 0, known.lower + 1, known.upper);
  if (driver_ == Driver::kMtdf) return next_for_mtdf(known);
  return known.lower + (known.upper - known.lower + 1) / 2;
}

/// A test far from a draw has a near horizon and costs little, while one near a draw can wander for
/// long before it finds a short win. So both sides' short wins are tried while that stays cheap.
std::optional<int> TargetChooser::look_for_short_win(Bounds known, std::uint64_t nodes) {
  while (short_win_ >= kLongWin && nodes < nodes_for_looking_ && known.contains(0)) {
    const int target = looked_for_mover_ ? 1 - short_win_ : short_win_;
    if (looked_for_mover_) short_win_ -= kLookStep;
    looked_for_mover_ = !looked_for_mover_;
    if (!known.decides(target)) return target;
  }
  return std::nullopt;
}

/// The guess, moved into the bounds, is the bound that the last test returned. Of the two tests
/// that would confirm it, the one farther from a draw comes first, being the cheaper.
int TargetChooser::next_for_mtdf(Bounds known) const {
  const int guess = std::clamp(first_guess_.value_or(0), known.lower, known.upper);
  return std::clamp(guess >= 0 ? guess + 1 : guess, known.lower + 1, known.upper);
}

}  // namespace fourfold::core
