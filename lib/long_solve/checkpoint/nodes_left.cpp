#include "long_solve/checkpoint/nodes_left.hpp"

#include <algorithm>
#include <map>

namespace fourfold::core::checkpoint {
namespace {

// What a move that is not begun will cost, as a share of the mean of those that are. It is small,
// because later moves are weaker and find much proven already. Until some move has failed, it is
// smaller still: the first may well succeed.
constexpr double kShareBeforeAFailure = 0.1;
constexpr double kShareAfterAFailure = 0.3;

using ByParent = std::multimap<Test, const OpenTest*>;

/// Takes the children out of `below`, so that not even a file with a cycle in it makes this
/// endless.
double nodes_left_in(const OpenTest& test, ByParent& below, int depth_left) {
  double in_children = 0;
  int children = 0;
  while (const auto child = below.extract(test.test)) {
    if (depth_left > 0) in_children += nodes_left_in(*child.mapped(), below, depth_left - 1);
    ++children;
  }
  const int failed = std::max(test.moves - test.moves_left, 0);
  const int begun = std::max(children, 1);
  const double mean = (static_cast<double>(test.nodes) + in_children) / (failed + begun);
  return in_children + std::max(test.moves_left - begun, 0) * mean *
                           (failed > 0 ? kShareAfterAFailure : kShareBeforeAFailure);
}

}  // namespace

double estimate_nodes_left(const std::vector<OpenTest>& open, const Test& root) {
  constexpr int kLongestGame = 256;
  ByParent below;
  const OpenTest* top = nullptr;
  for (const OpenTest& test : open) {
    if (test.test == root) {
      top = &test;
    } else {
      below.emplace(test.parent, &test);
    }
  }
  return top != nullptr ? nodes_left_in(*top, below, kLongestGame) : 0;
}

}  // namespace fourfold::core::checkpoint
