#pragma once

#include <algorithm>
#include <climits>
#include <unordered_map>

#include "long_solve/checkpoint/snapshot.hpp"

namespace fourfold::core::checkpoint {

/// What results say about one position's score.
struct ProvenBounds {
  int lower = INT_MIN;
  int upper = INT_MAX;
  std::uint64_t nodes = 0;  ///< What they cost.

  [[nodiscard]] bool decides(int target) const { return lower >= target || upper < target; }
  ProvenBounds& add(const Result& result) {
    if (result.reached) lower = std::max(lower, result.test.target);
    if (!result.reached) upper = std::min(upper, result.test.target - 1);
    nodes += result.nodes;
    return *this;
  }
};

/// The results that are worth keeping, up to a fixed number.
class Results {
 public:
  explicit Results(std::size_t limit) : limit_(limit) {}

  /// False if it was known already.
  bool add(const Result& result) {
    if (results_.size() >= limit_) drop_cheap_ones();
    ProvenBounds& known = by_position_[result.test.position];
    if (known.decides(result.test.target)) return false;
    known.add(results_.emplace_back(result));
    return true;
  }

  [[nodiscard]] ProvenBounds of(const std::string& position) const {
    const auto found = by_position_.find(position);
    return found != by_position_.end() ? found->second : ProvenBounds{};
  }
  [[nodiscard]] bool decide(const Test& test) const {
    return of(test.position).decides(test.target);
  }
  /// In the order in which they came.
  [[nodiscard]] const std::vector<Result>& all() const { return results_; }

 private:
  /// Keeps the newest, on which the open tests rest, and the costlier half of the others.
  void drop_cheap_ones() {
    const auto end_of_old = results_.end() - std::ssize(results_) / 8;
    std::vector<std::uint64_t> costs;
    for (auto old = results_.begin(); old != end_of_old; ++old) costs.push_back(old->nodes);
    const auto median = costs.begin() + std::ssize(costs) / 2;
    std::nth_element(costs.begin(), median, costs.end());
    results_.erase(std::remove_if(results_.begin(), end_of_old,
                                  [&](const Result& result) { return result.nodes <= *median; }),
                   end_of_old);
    by_position_.clear();
    for (const Result& result : results_) by_position_[result.test.position].add(result);
  }

  std::size_t limit_;
  std::vector<Result> results_;
  std::unordered_map<std::string, ProvenBounds> by_position_;
};

}  // namespace fourfold::core::checkpoint
