#include "amazons/search/tree.hpp"

#include <map>

#include "plumbing/base/random.hpp"
#include "testing.hpp"

namespace fourfold::core::amazons {
namespace {

struct Facts {
  std::uint32_t visits;
  Value value;
  bool has_children;
};

/// Each edge by the squares on the way to it.
using Outline = std::map<std::vector<Square>, Facts>;

void outline(const Tree& tree, const Edge& edge, std::vector<Square> path, Outline& edges) {
  edges[path] = {edge.visits, edge.value(), edge.has_children()};
  if (!edge.has_children()) return;
  path.emplace_back();
  for (const Edge* child = &tree.first_child(edge);; ++child) {
    path.back() = child->to;
    outline(tree, *child, path, edges);
    if (child->is_last) return;
  }
}

Outline outline_of(const Tree& tree) {
  Outline edges;
  outline(tree, tree.root(), {}, edges);
  return edges;
}

void walk_at_random(Tree& tree, Random& random) {
  for (Edge* edge = &tree.root();; edge = &tree.most_promising(*edge, Level::kSteps)) {
    const auto value = static_cast<Value>(random.between(-3, 3));
    edge->record(value, value);
    if (edge->has_children()) continue;
    std::vector<Choice> choices(random.between(1, 12));
    for (std::size_t index = 0; index < choices.size(); ++index)
      choices[index].move.to = static_cast<Square>(index);
    return tree.expand(*edge, choices, Level::kSteps);
  }
}

TEST_CASE("pruning keeps the most visited part of a tree as it was", "[amazons]") {
  Random random(5);
  Tree tree(0);
  tree.clear();
  for (int round = 0; round < 5; ++round) {
    while (!tree.is_full()) walk_at_random(tree, random);
    const Outline before = outline_of(tree);
    tree.prune();
    const Outline after = outline_of(tree);
    CHECK(!tree.is_full());
    CHECK(after.size() > before.size() / 16);
    CHECK(after.size() < before.size() / 2);

    std::uint32_t most_cut = 0;
    std::uint32_t least_kept = UINT32_MAX;
    for (const auto& [path, facts] : after) {
      const Facts& old = before.at(path);
      REQUIRE((facts.visits == old.visits && facts.value == old.value));
      if (facts.has_children) least_kept = std::min(least_kept, facts.visits);
      if (facts.has_children != old.has_children) most_cut = std::max(most_cut, facts.visits);
    }
    CHECK(most_cut < least_kept);
  }
}

}  // namespace
}  // namespace fourfold::core::amazons
