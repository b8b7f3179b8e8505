#pragma once

#include <chrono>
#include <condition_variable>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "game/search/solver.hpp"

namespace fourfold::core {

/// Shares the processors among requests, so that a hard one holds up no other.
///
/// A request works on its own thread, but only while it has one of `threads` *turns*. After a few
/// milliseconds it counts as a *long search*, and from then on keeps going to the back of the line,
/// where new requests overtake it. Turns that no request wants go to helpers, which join the long
/// searches.
class Scheduler {
 public:
  using Work = std::function<void(const ThreadContext&)>;

  explicit Scheduler(int threads);

  [[nodiscard]] int most_long_searches() const { return most_long_searches_; }
  /// The threads that a solver must be made for, since a search that waits keeps its place.
  [[nodiscard]] int places() const { return most_long_searches_ + threads_; }

  /// Does the work, and calls `check` between its turns. Throws HttpError if the work turns out to
  /// be one long search too many.
  void run(const std::shared_ptr<Solver>& solver, const Heartbeat& check, const Work& work);

 private:
  using Clock = std::chrono::steady_clock;
  using Lock = std::unique_lock<std::mutex>;
  struct Waiter {
    std::condition_variable woken;
    bool has_turn = false;
  };
  class Turn;

  void await_turn(Lock& lock, Clock::duration handicap);
  void hand_out_turns();
  void help_long_searches(const std::stop_token& stop);

  int threads_;
  int most_long_searches_;

  std::mutex mutex_;
  int free_turns_;
  std::vector<int> free_places_;
  std::multimap<Clock::time_point, Waiter*> line_;
  std::list<std::shared_ptr<Solver>> long_searches_;
  std::condition_variable_any help_wanted_;
  std::vector<std::jthread> helpers_;  // Last, so that they end before the rest does.
};

}  // namespace fourfold::core
