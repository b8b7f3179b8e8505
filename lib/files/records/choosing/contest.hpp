#pragma once

#include <algorithm>
#include <tuple>

#include "files/records/layout.hpp"

namespace fourfold::core {

/// The weight of a row that one typing error would explain.
constexpr int kSlip = 4;
/// That of a board that no game reaches, which may still have been composed.
constexpr int kHint = 3;

/// The readings of one part of a layout, and what the rows so far say against each.
class Contest {
 public:
  enum class Needs {
    kNothing,   ///< A common convention, which stands unless another reading fits better.
    kEvidence,  ///< More of it than chance or one slip would give.
    kAsking,    ///< It is never chosen, but it casts doubt if it fits better.
  };

  struct Reading {
    Layout layout;  ///< Only that part counts.
    Needs needs = Needs::kEvidence;
    std::int64_t against = 0;
    int side_ahead = 0;  ///< 1 or 2 if that symbol has the extra stone in every odd position.
    std::uint64_t results = 0;          ///< A digest, to tell whether two readings agree.
    std::uint64_t earlier_results = 0;  ///< The same without the last row.
  };

  /// What one row says against a reading, and a number for its result there.
  using Objection = std::pair<int, std::uint64_t>;

  std::vector<Reading> readings;

  /// True if the objections were not all the same.
  bool weigh(const std::invocable<const Reading&> auto& judge) {
    std::optional<Objection> first;
    bool differ = false;
    for (Reading& reading : readings) {
      const Objection objection = judge(reading);
      differ = differ || first.value_or(objection) != objection;
      first = objection;
      reading.against += objection.first;
      reading.earlier_results = reading.results;
      reading.results = reading.results * 0x9e3779b97f4a7c15 + objection.second + 1;
    }
    rows_ += differ ? 1 : 0;
    return differ;
  }

  /// The best of those that can be chosen, and of equals the first.
  [[nodiscard]] const Reading& leader() const {
    const auto rank = [](const Reading& one) {
      return std::tuple(one.needs == Needs::kAsking, one.against, one.needs);
    };
    return *std::ranges::min_element(readings, {}, rank);
  }

  /// One that gives other results than the leader, and is less than `lead` behind it.
  [[nodiscard]] const Reading* rival_within(std::int64_t lead) const {
    if (readings.empty()) return nullptr;
    const Reading& best = leader();
    const auto found = std::ranges::find_if(readings, [&](const Reading& other) {
      return other.results != best.results &&
             other.against < best.against + (other.needs == Needs::kAsking ? 0 : lead);
    });
    return found == readings.end() ? nullptr : &*found;
  }
  /// Null if the leader stands. The more rows there are, the more slips there may be.
  [[nodiscard]] const Reading* rival() const {
    const bool is_common = readings.empty() || leader().needs == Needs::kNothing;
    return rival_within(is_common ? 0 : std::min<std::int64_t>(2 * kSlip + rows_ / 16, 8 * kSlip));
  }
  [[nodiscard]] bool is_open() const { return rival_within(kHopeless) != nullptr; }

  void drop_hopeless() {
    const std::int64_t most = readings.empty() ? 0 : leader().against + kHopeless;
    std::erase_if(readings, [&](const Reading& reading) { return reading.against > most; });
  }

 private:
  static constexpr int kHopeless = 12 * kSlip;
  std::int64_t rows_ = 0;
};

}  // namespace fourfold::core
