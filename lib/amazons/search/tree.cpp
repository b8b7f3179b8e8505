#include "amazons/search/tree.hpp"

#include <numeric>
#include <queue>
#include <vector>

namespace fourfold::core::amazons {

std::uint64_t Tree::fewest_visits_to_keep() const {
  std::array<std::size_t, 33> parents_by_magnitude{};
  for (const Edge& edge : std::span(&root(), std::min(size_.load(), capacity_))) {
    if (edge.has_children()) ++parents_by_magnitude[std::bit_width(edge.visits.load(kRelaxed))];
  }
  const std::size_t all = std::reduce(parents_by_magnitude.begin(), parents_by_magnitude.end());
  int magnitude = 0;
  for (std::size_t kept = all; (kept -= parents_by_magnitude[magnitude]) > all / 4;) ++magnitude;
  return std::uint64_t{1} << magnitude;
}

// Children lie after their parent. So if the families that stay are moved down in the order in
// which they lie, none is written over before its turn.
void Tree::prune() {
  const std::uint64_t fewest_visits = fewest_visits_to_keep();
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

}  // namespace fourfold::core::amazons
