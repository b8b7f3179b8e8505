#pragma once

#include <atomic>
#include <mutex>

#include "checking/verify/check_book.hpp"
#include "checking/verify/narrow.hpp"

namespace fourfold::core {

/// Counts the results of one check of a book, from several threads, and passes on the faults.
class FaultCounter {
 public:
  FaultCounter(std::string name, const BookChecks& checks)
      : name_(std::move(name)), checks_(checks) {}

  void pass(std::uint64_t count = 1) { passed_ += count; }
  void fail(std::string message, const std::optional<Position>& position = std::nullopt,
            std::optional<int> expected = std::nullopt, std::optional<int> actual = std::nullopt) {
    Verdict verdict = Verdict::failure(name_, std::move(message));
    verdict.source = name_;
    verdict.expected = expected;
    verdict.actual = actual;
    if (position) {
      verdict.witness = witness_of(*position, std::nullopt);
      verdict.position = verdict.witness->text;
    }
    const std::lock_guard lock(mutex_);
    ++failed_;
    checks_.on_fault(verdict);
  }

  [[nodiscard]] std::uint64_t checked() const { return passed_ + failed_; }
  [[nodiscard]] Summary summary(std::string remark, bool is_independent) const {
    return {name_, passed_, failed_, std::move(remark), /*skipped=*/0, is_independent};
  }

 private:
  std::string name_;
  const BookChecks& checks_;
  std::mutex mutex_;
  std::atomic<std::uint64_t> passed_ = 0;
  std::uint64_t failed_ = 0;
};

}  // namespace fourfold::core
