#include "records/choosing/contest.hpp"

#include <algorithm>

namespace fourfold::core {
namespace {

constexpr int kHopeless = 12 * kSlip;

}  // namespace

const Contest::Reading& Contest::leader() const {
  return *std::min_element(
      readings.begin(), readings.end(), [](const Reading& one, const Reading& other) {
        return std::tuple(one.needs == Needs::kAsking, one.against, one.needs) <
               std::tuple(other.needs == Needs::kAsking, other.against, other.needs);
      });
}

const Contest::Reading* Contest::rival() const {
  const Reading& best = leader();
  // The more rows there are, the more slips there may be.
  const std::int64_t lead =
      best.needs == Needs::kNothing ? 0 : std::min<std::int64_t>(2 * kSlip + rows_ / 16, 8 * kSlip);
  const Reading* found = nullptr;
  for (const Reading& other : readings) {
    // That either side may begin fits wherever the leader does, so it counts only if it fits
    // better.
    const bool is_loose = other.needs == Needs::kAsking && other.side_ahead == 0;
    if (other.results != best.results && other.against < best.against + (is_loose ? 0 : lead) &&
        (found == nullptr || other.against < found->against))
      found = &other;
  }
  return found;
}

bool Contest::is_open() const {
  const Reading& best = leader();
  return std::any_of(readings.begin(), readings.end(), [&](const Reading& other) {
    return other.needs != Needs::kAsking && other.results != best.results;
  });
}

void Contest::drop_hopeless() {
  const std::int64_t most = leader().against + kHopeless;
  std::erase_if(readings, [&](const Reading& reading) { return reading.against > most; });
}

}  // namespace fourfold::core
