#pragma once

#include <atomic>
#include <limits>
#include <thread>

#include "amazons/state/squares.hpp"
#include "plumbing/base/progress.hpp"

namespace fourfold::core::amazons {

/// A search ends at whichever of these it meets first.
struct Limits {
  double seconds = std::numeric_limits<double>::infinity();
  std::uint64_t nodes = std::numeric_limits<std::uint64_t>::max();  ///< Positions evaluated.
  int depth = kSquares;  ///< In moves; only alpha-beta heeds it.
  Heartbeat heartbeat = [] {};
};

/// What the threads of one search have spent of its limits.
class Allowance {
 public:
  explicit Allowance(Limits limits) : limits_(std::move(limits)) {}

  struct Spent {};

  void add(std::uint64_t nodes) { nodes_.fetch_add(nodes, std::memory_order_relaxed); }
  /// Adds nodes, and returns whether the search may go on. The thread that made this object also
  /// calls the heartbeat. If that throws, the other threads stop too.
  bool spend(std::uint64_t nodes) try {
    add(nodes);
    if (std::this_thread::get_id() == owner_ && since_beat_.lap(1e-3)) limits_.heartbeat();
    if (nodes_ >= limits_.nodes || seconds_left() <= 0) is_spent_ = true;
    return !is_spent_;
  } catch (...) {
    is_spent_ = true;
    throw;
  }
  /// The same, but it throws Spent.
  void charge(std::uint64_t nodes) {
    if (!spend(nodes)) throw Spent{};
  }

  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] bool is_spent() const { return is_spent_; }
  [[nodiscard]] double seconds_left() const { return limits_.seconds - watch_.seconds(); }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  Limits limits_;
  std::thread::id owner_ = std::this_thread::get_id();
  Stopwatch watch_;
  Stopwatch since_beat_;
  std::atomic<std::uint64_t> nodes_ = 0;
  std::atomic<bool> is_spent_ = false;
};

}  // namespace fourfold::core::amazons
