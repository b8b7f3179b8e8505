#pragma once

#include <cmath>
#include <limits>

#include "amazons/state/state.hpp"

namespace fourfold::core::amazons {

/// One side's time: main time, and then periods in each of which so many moves must be made.
class Clock {
 public:
  Clock() = default;
  Clock(double main_seconds, double period_seconds, int period_moves)
      : period_seconds_(period_seconds), period_moves_(period_moves) {
    // A period with no moves is GTP's way to say that there is no limit.
    if (period_seconds <= 0 || period_moves > 0) set_left(main_seconds, 0);
  }

  [[nodiscard]] bool is_set() const { return left_ != kNoLimit; }

  /// Takes the word of the referee's clock; `moves` is 0 in main time. Quarry rounds to the nearest
  /// second, so a whole number may be half a second too much, except at the start of a period.
  void hear(double seconds, int moves) {
    const bool is_exact = seconds != std::floor(seconds) || (moves > 0 && moves == period_moves_);
    set_left(is_exact ? seconds : std::max(seconds - 0.5, 0.0), moves);
  }

  void spend(double seconds) {
    if (moves_ == 1) return set_left(0, 0);
    const double overdraft = moves_ == 0 && period_moves_ > 0 ? seconds - left_ : 0;
    set_left(left_ - seconds, std::max(moves_ - 1, 0));
    if (overdraft > 0) spend(overdraft);
  }

  /// A side has at most half the empty squares left as moves, and the last third or so are
  /// counting.
  [[nodiscard]] double share_for(const State& state) const {
    if (moves_ > 0) return left_ / moves_;
    const double of_main_time = left_ / (3 + count(state.empty()) / 4.0);
    return period_moves_ > 0 ? std::max(of_main_time, period_seconds_ / period_moves_)
                             : of_main_time;
  }

 private:
  static constexpr double kNoLimit = std::numeric_limits<double>::infinity();

  void set_left(double seconds, int moves) {
    const bool starts_period = period_moves_ > 0 && moves == 0 && seconds <= 0;
    left_ = starts_period ? period_seconds_ : seconds;
    moves_ = starts_period ? period_moves_ : moves;
  }

  double period_seconds_ = 0;
  int period_moves_ = 0;
  double left_ = kNoLimit;
  int moves_ = 0;
};

}  // namespace fourfold::core::amazons
