#pragma once

#include <atomic>
#include <cstdint>
#include <limits>

#include "amazons/state/bitboard.hpp"
#include "plumbing/base/progress.hpp"

namespace fourfold::core::amazons {

/// A search ends at whichever of these it meets first. It always finds a move.
struct Limits {
  double seconds = std::numeric_limits<double>::infinity();
  std::uint64_t nodes = std::numeric_limits<std::uint64_t>::max();  ///< Positions evaluated.
  int depth = kSquares;  ///< In moves; only alpha-beta heeds it.
  Heartbeat heartbeat = [] {};
};

/// What the threads of one search have spent of its limits.
class Allowance {
 public:
  explicit Allowance(const Limits& limits) : limits_(limits) {}

  struct Spent {};

  /// Counts nodes, and returns whether the search may go on.
  bool spend(std::uint64_t nodes) {
    if (nodes_.fetch_add(nodes, std::memory_order_relaxed) + nodes >= limits_.nodes ||
        watch_.seconds() >= limits_.seconds) {
      is_spent_ = true;
    }
    return !is_spent_;
  }
  /// For one thread only. If the heartbeat throws, the other threads stop too.
  void beat() {
    if (!since_beat_.lap(1e-3)) return;
    try {
      limits_.heartbeat();
    } catch (...) {
      is_spent_ = true;
      throw;
    }
  }

  /// Both of the above, for a search on one thread. Throws Spent.
  void charge(std::uint64_t nodes) {
    beat();
    if (!spend(nodes)) throw Spent{};
  }

  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] bool is_spent() const { return is_spent_; }
  [[nodiscard]] double seconds_left() const { return limits_.seconds - watch_.seconds(); }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  const Limits& limits_;
  Stopwatch watch_;
  Stopwatch since_beat_;
  std::atomic<std::uint64_t> nodes_ = 0;
  std::atomic<bool> is_spent_ = false;
};

}  // namespace fourfold::core::amazons
