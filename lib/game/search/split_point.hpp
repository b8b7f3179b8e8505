#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>

#include "game/connect4/score.hpp"

namespace fourfold::core {

/// Where one thread shows a long test to idle threads. They join by running the same test; the
/// shared table and the marks on busy nodes divide the work, and whoever finishes first has the
/// answer.
class alignas(64) SplitPoint {
 public:
  struct Test {
    Position position;
    int target = 0;
    std::uint64_t serial = 0;
  };

  // For the owner.

  void open(const Position& position, int target) {
    const std::lock_guard lock(mutex_);
    test_ = {position, target, test_.serial + 1};
    open_serial_ = test_.serial;
  }

  void close() {
    const std::lock_guard lock(mutex_);
    open_serial_ = 0;
  }

  /// After `open`: a helper's answer, if one has come.
  [[nodiscard]] std::optional<Bounds> answer() const {
    return open_serial_ == 0 ? std::optional(answer_) : std::nullopt;
  }

  // For helpers.

  [[nodiscard]] std::optional<Test> look() const {
    if (open_serial_ == 0) return std::nullopt;
    const std::lock_guard lock(mutex_);
    return is_open(test_) ? std::optional(test_) : std::nullopt;
  }

  [[nodiscard]] bool is_open(const Test& test) const { return open_serial_ == test.serial; }

  void hand_in(const Test& test, Bounds answer) {
    const std::lock_guard lock(mutex_);
    if (!is_open(test)) return;
    answer_ = answer;
    open_serial_ = 0;
  }

 private:
  mutable std::mutex mutex_;
  Test test_;
  Bounds answer_;
  std::atomic<std::uint64_t> open_serial_ = 0;
};

}  // namespace fourfold::core
