#pragma once

#include <map>
#include <utility>

#include "long_solve/checkpoint/results.hpp"

namespace fourfold::core {

/// An open test, and the threads that are at work in it.
struct ActiveTest {
  checkpoint::OpenTest open;
  int threads = 0;
  /// The part of the test's nodes that the one who is told has yet to hear of.
  std::uint64_t new_nodes = 0;
};

/// The top of the search's tree: the tests that are begun, and who is in them. A *party* is a
/// thread of this process, or another process with all its threads.
class OpenTests {
 public:
  using Test = checkpoint::Test;
  using OpenTest = checkpoint::OpenTest;

  /// Unless it `keeps_idle` ones, a test is forgotten when the last thread leaves it.
  explicit OpenTests(bool keeps_idle) : keeps_idle_(keeps_idle) {}

  /// Says where a party now is, instead of where it was.
  void place(int party, const std::vector<ActiveTest>& places) {
    std::map<Test, int> threads;
    for (const ActiveTest& place : places) {
      threads[place.open.test] = place.threads;
      const auto [entry, is_new] = tests_.try_emplace(place.open.test, place);
      if (!is_new) merge(entry->second, place);
    }
    for (const auto& [test, count] : std::exchange(threads_by_party_[party], std::move(threads))) {
      const auto found = tests_.find(test);
      if (found == tests_.end()) continue;
      found->second.threads -= count;
      if (found->second.threads == 0 && !keeps_idle_) tests_.erase(found);
    }
    if (tests_.size() > 2 * size_after_sweep_ + 64) sweep();
  }

  /// Forgets the tests that the result decides, and returns their nodes.
  std::uint64_t close(const checkpoint::Result& result) {
    const std::string& position = result.test.position;
    std::uint64_t nodes = 0;
    auto next = tests_.lower_bound({position, INT_MIN});
    while (next != tests_.end() && next->first.position == position) {
      const auto test = next++;
      if (!checkpoint::ProvenBounds().add(result).decides(test->first.target)) continue;
      nodes += test->second.open.nodes;
      for (auto& [party, threads] : threads_by_party_) threads.erase(test->first);
      tests_.erase(test);
    }
    return nodes;
  }

  /// Null if the test is not begun.
  [[nodiscard]] const OpenTest* find(const Test& test) const {
    const auto found = tests_.find(test);
    return found != tests_.end() ? &found->second.open : nullptr;
  }

  [[nodiscard]] int threads_in(const Test& test, int except_party) {
    const auto found = tests_.find(test);
    if (found == tests_.end()) return 0;
    const std::map<Test, int>& own = threads_by_party_[except_party];
    return found->second.threads - (own.contains(test) ? own.at(test) : 0);
  }

  /// From an open test down, by way of the move that has had the most work.
  [[nodiscard]] std::vector<OpenTest> busiest_path(const Test& root) const {
    std::map<Test, const OpenTest*> busiest_child;
    for (const auto& [party, places] : threads_by_party_) {
      for (const auto& [test, threads] : places) {
        const OpenTest* open = threads > 0 ? find(test) : nullptr;
        if (open == nullptr) continue;
        const OpenTest*& child = busiest_child[open->parent];
        if (child == nullptr || child->nodes < open->nodes) child = open;
      }
    }
    std::vector<OpenTest> path;
    // Each link is used only once, so that not even a file with a cycle in it makes this endless.
    for (const OpenTest* next = find(root); next != nullptr;)
      next = std::exchange(busiest_child[path.emplace_back(*next).test], nullptr);
    return path;
  }

  /// Those that a search may still come back to.
  std::vector<OpenTest> all() {
    sweep();
    std::vector<OpenTest> all;
    all.reserve(tests_.size());
    for (const auto& [test, active] : tests_) all.push_back(active.open);
    return all;
  }

  /// What a party needs to be told: the tests that others are in, and if wanted the idle ones too.
  std::vector<ActiveTest> tell(int party, bool with_idle) {
    std::vector<ActiveTest> told;
    for (auto& [test, active] : tests_) {
      const int threads = threads_in(test, party);
      if (threads > 0 || with_idle)
        told.push_back({active.open, threads, std::exchange(active.new_nodes, 0)});
    }
    return told;
  }

 private:
  /// Only a long file of positions, each cut short by a limit, leaves so many.
  static constexpr std::size_t kMostOpenTests = 1 << 16;

  /// Nodes that are new add up. The total may also have grown by what third parties did.
  static void merge(ActiveTest& into, const ActiveTest& from) {
    OpenTest& open = into.open;
    open.parent = from.open.parent;
    open.nodes = std::max(open.nodes + from.new_nodes, from.open.nodes);
    open.moves = std::max(open.moves, from.open.moves);
    open.moves_left = std::min(open.moves_left, from.open.moves_left);
    into.threads += from.threads;
    into.new_nodes += from.new_nodes;
  }

  /// Drops the idle tests beneath decided ones, and the cheapest while there are too many.
  void sweep() {
    std::uint64_t least_nodes = 0;
    for (bool again = true; again;) {
      if (tests_.size() > kMostOpenTests) least_nodes = 2 * least_nodes + 1;
      again = std::erase_if(tests_, [&](const auto& entry) {
                const OpenTest& open = entry.second.open;
                return entry.second.threads == 0 &&
                       (open.nodes < least_nodes ||
                        !(open.parent.position.empty() || tests_.contains(open.parent)));
              }) > 0;
      again = again || (tests_.size() > kMostOpenTests && least_nodes < std::uint64_t{1} << 62);
    }
    size_after_sweep_ = tests_.size();
  }

  bool keeps_idle_;
  std::map<Test, ActiveTest> tests_;
  std::map<int, std::map<Test, int>> threads_by_party_;
  std::size_t size_after_sweep_ = 0;
};

}  // namespace fourfold::core
