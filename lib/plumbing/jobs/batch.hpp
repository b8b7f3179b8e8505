#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "plumbing/base/progress.hpp"

namespace fourfold::core {

/// One thread's place in a batch. Long work must call `heartbeat`, which writes finished jobs and
/// throws once the batch has failed.
struct ThreadContext {
  int thread = 0;
  Heartbeat heartbeat = [] {};
};

/// While this lives, the batches that this thread runs behave as a library's should. The thread
/// starts on the work alone and calls in others as it lasts, so a small batch costs no thread. They
/// end with the batch, so none spins afterwards, and the process can fork. Only this thread ticks.
class GuestScope {
 public:
  GuestScope();
  ~GuestScope();
  GuestScope(const GuestScope&) = delete;
  GuestScope& operator=(const GuestScope&) = delete;

 private:
  bool was_guest_;
};

enum class Arrival { kReady, kNotYet, kEnded };

/// A stream of jobs that are worked on in parallel and written in the order in which they came.
/// The caller keeps the jobs, in an array of `slots()` that is used as a ring.
struct Batch {
  int threads = 1;
  std::size_t most_slots = SIZE_MAX;  ///< Saves setting up more than there are jobs.

  /// Puts the next job in a slot, waiting no longer than told. One thread at a time.
  std::function<Arrival(std::size_t slot, std::chrono::milliseconds wait)> read;
  std::function<void(std::size_t slot, const ThreadContext&)> work;
  /// One thread at a time, in input order.
  std::function<void(std::size_t slot)> write;
  /// Called every few milliseconds and before any wait, never during `write`: the time to flush.
  std::function<void()> tick = [] {};
  /// Called again and again, by any thread, while all is written and the input has yet to come.
  std::function<void()> rest = [] {};
  /// Lends a thread that has no job to those that have; false if they had no use for it.
  std::function<bool(const ThreadContext&)> help = [](const ThreadContext&) { return false; };

  [[nodiscard]] std::size_t slots() const;

  /// Runs until the input ends. If a stage throws, what is finished and in order is written and
  /// the exception is passed on; after one from `read`, the jobs already read are finished first.
  void run() const;
};

}  // namespace fourfold::core
