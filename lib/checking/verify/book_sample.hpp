#pragma once

#include <mutex>

#include "books/bookgen/schedule.hpp"
#include "checking/verify/check_book.hpp"

namespace fourfold::core {

/// A random choice of leaves, which does not depend on the order in which they are offered.
class LeafSample {
 public:
  LeafSample(std::uint64_t size, std::uint64_t seed);

  /// Any thread may call. A leaf is its place among all positions of the ply.
  void offer(const Leaves& leaves);
  [[nodiscard]] std::uint64_t offered() const { return offered_; }
  /// In rising order.
  Leaves take();

 private:
  void thin_out();

  std::uint64_t size_;
  std::uint64_t salt_;
  std::mutex mutex_;
  Leaves kept_;
  std::uint64_t offered_ = 0;
};

/// Solves afresh, or proves, some positions of a level, and compares them with its scores.
Summary confirm_scores(const Coverage& coverage, const Level& stored, Leaves sample, Solver& solver,
                       const BookChecks& checks);
/// The same for a sample of a book's ply.
Summary check_leaves(const Book& book, int ply, LeafSample& chosen, Solver& solver,
                     const BookChecks& checks);

}  // namespace fourfold::core
