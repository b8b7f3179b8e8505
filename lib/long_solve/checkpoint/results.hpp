#pragma once

#include <unordered_map>

#include "long_solve/checkpoint/work.hpp"

namespace fourfold::core::checkpoint {

/// The results that are worth keeping, up to a fixed number.
class Results {
 public:
  explicit Results(std::size_t limit) : limit_(limit) {}

  /// False if it was known already.
  bool add(const Result& result);
  [[nodiscard]] Known of(const std::string& position) const;
  /// In the order in which they came.
  [[nodiscard]] const std::vector<Result>& all() const { return results_; }

 private:
  void drop_cheap_ones();

  std::size_t limit_;
  std::vector<Result> results_;
  std::unordered_map<std::string, Known> by_position_;
};

}  // namespace fourfold::core::checkpoint
