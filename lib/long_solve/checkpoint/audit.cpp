#include <algorithm>
#include <atomic>
#include <numeric>

#include "long_solve/checkpoint/checkpoint.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/random.hpp"
#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core::checkpoint {
namespace {

/// One result in a hundred is searched afresh, within these limits.
constexpr std::size_t kSmallestSample = 32;
constexpr std::size_t kLargestSample = 2000;
constexpr std::size_t kCostliestChecked = 32;
/// A check may cost several times what a usual result did, and at least a fraction of a second.
constexpr std::uint64_t kTimesTheMedian = 8;
constexpr std::uint64_t kFewestNodes = 1'000'000;

}  // namespace

std::string audit(const std::string& source, const std::vector<Result>& results, Resumable& solver,
                  int threads, const Observer& observer) {
  const std::string stage = "checking " + source;
  std::vector<std::size_t> order(results.size());  // The costliest first.
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return results[a].nodes > results[b].nodes;
  });
  const std::uint64_t nodes = std::max(
      kFewestNodes, order.empty() ? 0 : kTimesTheMedian * results[order[order.size() / 2]].nodes);
  std::atomic<std::size_t> agreed = 0;
  const auto is_confirmed = [&](const Result& result, const ThreadContext& context) {
    const std::optional<bool> reached = solver.search(result.test, nodes, context);
    if (reached.value_or(result.reached) != result.reached) {
      throw FileError(source +
                      ": not to be trusted: it is from another version of the solver, and a "
                      "result in it is false");
    }
    if (reached) ++agreed;
    return reached.has_value();
  };

  std::vector<bool> is_costly(results.size());
  const std::size_t costly = std::min(kCostliestChecked, order.size());
  for (std::size_t rank = 0; rank < costly; ++rank) is_costly[order[rank]] = true;
  const std::size_t sample = std::min(
      std::clamp(order.size() / 100, kSmallestSample, kLargestSample), order.size() - costly);
  Random random(order.size());
  for (std::size_t taken = costly; taken < costly + sample; ++taken)
    std::swap(order[taken], order[taken + random.below(order.size() - taken)]);
  for_each_index(stage, sample, threads, observer,
                 [&](std::size_t index, const ThreadContext& context) {
                   is_confirmed(results[order[costly + index]], context);
                 });

  // A result comes after those of its moves.
  std::size_t dropped = 0;
  for (std::size_t index = 0; index < results.size(); ++index) {
    const ThreadContext context{0, [&] { observer({stage, index, results.size()}); }};
    if (is_costly[index] && !is_confirmed(results[index], context)) {
      ++dropped;
    } else {
      solver.learn(results[index]);
    }
  }
  return fmt::format(
      "{} is from another version of the solver, and agrees with {} checks{}", source,
      agreed.load(),
      dropped > 0 ? fmt::format("; {} of its results are searched again", dropped) : "");
}

}  // namespace fourfold::core::checkpoint
