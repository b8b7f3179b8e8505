#include "long_solve/checkpoint/results.hpp"

#include <algorithm>

namespace fourfold::core::checkpoint {

bool Results::add(const Result& result) {
  if (results_.size() >= limit_) drop_cheap_ones();
  Known& known = by_position_[result.test.position];
  if (known.decides(result.test.target)) return false;
  known.add(result);
  results_.push_back(result);
  return true;
}

Known Results::of(const std::string& position) const {
  const auto found = by_position_.find(position);
  return found != by_position_.end() ? found->second : Known{};
}

/// Keeps the newest, on which the open tests rest, and the costlier half of the others.
void Results::drop_cheap_ones() {
  const auto end_of_old = results_.end() - static_cast<std::ptrdiff_t>(results_.size() / 8);
  std::vector<std::uint64_t> costs;
  for (auto old = results_.begin(); old != end_of_old; ++old) costs.push_back(old->nodes);
  const auto median = costs.begin() + static_cast<std::ptrdiff_t>(costs.size() / 2);
  std::nth_element(costs.begin(), median, costs.end());
  results_.erase(std::remove_if(results_.begin(), end_of_old,
                                [&](const Result& result) { return result.nodes <= *median; }),
                 end_of_old);
  by_position_.clear();
  for (const Result& result : results_) by_position_[result.test.position].add(result);
}

}  // namespace fourfold::core::checkpoint
