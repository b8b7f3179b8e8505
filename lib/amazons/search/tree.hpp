#pragma once

#include <atomic>
#include <cmath>
#include <limits>
#include <numeric>
#include <queue>

#include "amazons/search/choices.hpp"
#include "plumbing/system/pages.hpp"

namespace fourfold::core::amazons {

constexpr auto kRelaxed = std::memory_order_relaxed;

/// Half a move, with values for the side that makes it. Threads update it without locks: a lost
/// update costs one sample.
struct Edge {
  std::atomic<Value> mean;
  std::atomic<Value> minimax;  ///< Until it is visited, its static value less its best sibling's.
  std::atomic<std::uint32_t> visits;
  std::atomic<std::uint32_t> children;  ///< Where they start, best first; 0 for none yet.
  bool is_last;
  Square from;
  Square to;                              ///< The arrow's square, on that level.
  std::atomic<std::uint8_t> walkers = 0;  ///< The threads that are below it now.

  /// The mean is slow to see a refutation, and minimax believes every error of the evaluation.
  [[nodiscard]] Value value() const { return (minimax.load(kRelaxed) + mean.load(kRelaxed)) / 2; }
  [[nodiscard]] bool has_children() const { return children.load(std::memory_order_acquire) != 0; }

  void record(Value sample, Value best_below) {
    const std::uint32_t samples = visits.load(kRelaxed) + 1;
    const Value before = mean.load(kRelaxed);
    mean.store(before + (sample - before) / static_cast<Value>(samples), kRelaxed);
    minimax.store(best_below, kRelaxed);
    visits.store(samples, kRelaxed);
  }
};

enum class Level { kSteps, kShots };

/// The edges of a Monte-Carlo search, in memory of a fixed size.
class Tree {
 public:
  explicit Tree(std::size_t bytes)
      : capacity_(std::clamp<std::size_t>(bytes / sizeof(Edge), 4096, std::size_t{1} << 31)),
        memory_(capacity_ * sizeof(Edge)) {}

  [[nodiscard]] Edge& root() const { return *memory_.as<Edge>(); }
  [[nodiscard]] Edge& first_child(const Edge& parent) const {
    return memory_.as<Edge>()[parent.children.load(std::memory_order_acquire)];
  }

  void clear() {
    new (&root()) Edge{};
    size_ = 1;
  }

  /// Whether a walk may find no room to expand.
  [[nodiscard]] bool is_full() const { return size_.load(kRelaxed) + 2 * kMostSteps > capacity_; }
  /// Cuts off all below the least visited edges, which frees about three quarters of the memory.
  /// Those edges keep their values. No thread may be walking.
  void prune() {
    const std::uint64_t fewest_visits = fewest_visits_to_keep();
    // Children lie after their parent. So if the families that stay are moved down in the order in
    // which they lie, none is written over before its turn.
    Edge* edges = &root();
    using Family = std::pair<std::uint32_t, std::uint32_t>;  // Its old place, and its parent's new.
    std::priority_queue<Family, std::vector<Family>, std::greater<>> waiting;
    waiting.emplace(root().children.load(), 0);
    std::uint32_t size = 1;
    while (!waiting.empty()) {
      auto [source, parent] = waiting.top();
      waiting.pop();
      edges[parent].children.store(size, kRelaxed);
      do {
        Edge& edge = edges[size];
        std::memmove(static_cast<void*>(&edge), static_cast<void*>(&edges[source++]), sizeof edge);
        if (edge.visits.load(kRelaxed) < fewest_visits) edge.children.store(0, kRelaxed);
        if (edge.has_children()) waiting.emplace(edge.children.load(kRelaxed), size);
      } while (!edges[size++].is_last);
    }
    size_ = size;
  }

  /// A generous estimate of what that takes.
  [[nodiscard]] double seconds_to_prune() const {
    return 0.002 + 5e-8 * static_cast<double>(capacity_);
  }

  /// Without room this does nothing, and the edges there are go on gathering samples.
  void expand(Edge& parent, std::span<const Choice> choices, Level level) {
    if (size_.load(kRelaxed) + choices.size() > capacity_) return;
    const std::size_t first = size_.fetch_add(choices.size(), kRelaxed);
    if (first + choices.size() > capacity_) return;
    Edge* edge = memory_.as<Edge>() + first;
    for (const Choice& choice : choices) {
      new (edge++) Edge{0,
                        choice.value - choices[0].value,
                        0,
                        0,
                        &choice == &choices.back(),
                        choice.move.from,
                        level == Level::kShots ? choice.move.arrow : choice.move.to};
    }
    std::uint32_t none = 0;
    parent.children.compare_exchange_strong(none, first, std::memory_order_release);
  }

  /// By upper confidence bounds. Of the children never visited only the first is considered, so the
  /// tree widens as visits come. The static value of a step, which lacks its arrow, is trusted
  /// less. Each thread that is below a child counts as a bad sample there, so that threads spread
  /// out.
  [[nodiscard]] Edge& most_promising(const Edge& parent, Level level) const {
    const Value exploration =
        kExploration * std::sqrt(std::log(static_cast<Value>(parent.visits.load(kRelaxed) + 1)));
    const Value trust = level == Level::kShots ? 1 : kTrustInSteps;
    Edge* best = &first_child(parent);
    Value best_value = kWorst;
    Value best_bound = kWorst;
    for (Edge* edge = best;; ++edge) {
      const std::uint32_t visits = edge->visits.load(kRelaxed);
      const std::uint32_t walkers = edge->walkers.load(kRelaxed);
      const Value value =
          visits > 0 ? edge->value() : best_value + trust * edge->minimax.load(kRelaxed);
      const Value spread = 1 / std::sqrt(static_cast<Value>(visits + walkers + 1));
      const Value bound =
          value + (exploration - kVirtualLoss * static_cast<Value>(walkers) * spread) * spread;
      if (bound > best_bound) {
        best_bound = bound;
        best = edge;
      }
      if (visits + walkers == 0 || edge->is_last) return *best;
      if (visits > 0) best_value = std::max(best_value, value);
    }
  }

  /// The best of the children that have been visited, or `otherwise` if there is none.
  [[nodiscard]] Value best_minimax(const Edge& parent, Value otherwise) const {
    if (!parent.has_children()) return otherwise;
    Value best = kWorst;
    for (const Edge* edge = &first_child(parent); edge->visits.load(kRelaxed) > 0; ++edge) {
      best = std::max(best, edge->minimax.load(kRelaxed));
      if (edge->is_last) break;
    }
    return best == kWorst ? otherwise : best;
  }

  /// Null if there are no children.
  [[nodiscard]] const Edge* most_visited(const Edge& parent) const {
    if (!parent.has_children()) return nullptr;
    const Edge* best = &first_child(parent);
    for (const Edge* edge = best; !edge++->is_last;) {
      if (edge->visits > best->visits) best = edge;
    }
    return best;
  }

 private:
  [[nodiscard]] std::uint64_t fewest_visits_to_keep() const {
    std::array<std::size_t, 33> parents_by_magnitude{};
    for (const Edge& edge : std::span(&root(), std::min(size_.load(), capacity_))) {
      if (edge.has_children()) ++parents_by_magnitude[std::bit_width(edge.visits.load(kRelaxed))];
    }
    const std::size_t all = std::reduce(parents_by_magnitude.begin(), parents_by_magnitude.end());
    int magnitude = 0;
    for (std::size_t kept = all; (kept -= parents_by_magnitude[magnitude]) > all / 4;) ++magnitude;
    return std::uint64_t{1} << magnitude;
  }

  // The first two were chosen by matches against alpha-beta.
  static constexpr Value kExploration = 1.3F;
  static constexpr Value kTrustInSteps = 0.4F;
  static constexpr Value kVirtualLoss = 1;
  static constexpr Value kWorst = -std::numeric_limits<Value>::infinity();

  std::size_t capacity_;
  Pages memory_;
  std::atomic<std::size_t> size_ = 1;
};

}  // namespace fourfold::core::amazons
