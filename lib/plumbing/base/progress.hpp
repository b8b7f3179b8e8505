#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace fourfold::core {

struct Progress {
  std::string_view stage;
  std::uint64_t done = 0;
  std::uint64_t total = 0;  ///< 0 if unknown.
};

/// Told often how far a long job has come, by one thread at a time. It cancels the job by throwing.
using Observer = std::function<void(const Progress&)>;

/// Called about once a millisecond from inside a long computation, which it cancels by throwing.
using Heartbeat = std::function<void()>;

/// Told what the user should know, such as that earlier work was taken up.
using Notify = std::function<void(const std::string&)>;

inline void ignore_progress(const Progress& /*progress*/) {}
inline void ignore_note(const std::string& /*note*/) {}

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }

  /// Restarts and returns true if `interval` seconds have passed.
  bool lap(double interval) {
    const bool due = seconds() >= interval;
    if (due) start_ = Clock::now();
    return due;
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace fourfold::core
