#include "long_solve/checkpoint/open_tests.hpp"

#include <algorithm>
#include <utility>

namespace fourfold::core::checkpoint {
namespace {

/// Only a long file of positions, each cut short by a limit, leaves so many.
constexpr std::size_t kMostOpenTests = 1 << 16;

/// Nodes that are new add up. The total may also have grown by what third parties did.
void merge(Presence& into, const Presence& from) {
  OpenTest& open = into.open;
  open.parent = from.open.parent;
  open.nodes = std::max(open.nodes + from.new_nodes, from.open.nodes);
  open.moves = std::max(open.moves, from.open.moves);
  open.moves_left = std::min(open.moves_left, from.open.moves_left);
  into.new_nodes += from.new_nodes;
}

}  // namespace

void OpenTests::place(int party, std::vector<Presence> places) {
  std::map<Test, int> threads;
  for (Presence& place : places) {
    threads[place.open.test] = place.threads;
    if (const auto found = tests_.find(place.open.test); found != tests_.end()) {
      merge(found->second, place);
      found->second.threads += place.threads;
    } else {
      tests_.emplace(Test(place.open.test), std::move(place));
    }
  }
  for (const auto& [test, count] : std::exchange(threads_by_party_[party], std::move(threads))) {
    const auto found = tests_.find(test);
    if (found == tests_.end()) continue;
    found->second.threads -= count;
    if (found->second.threads == 0 && !keeps_idle_) tests_.erase(found);
  }
  if (tests_.size() > 2 * size_after_sweep_ + 64) sweep();
}

std::uint64_t OpenTests::close(const std::string& position, const Known& known) {
  std::uint64_t nodes = 0;
  auto next = tests_.lower_bound({position, std::numeric_limits<int>::min()});
  while (next != tests_.end() && next->first.position == position) {
    const auto test = next++;
    if (!known.decides(test->first.target)) continue;
    nodes += test->second.open.nodes;
    for (auto& [party, threads] : threads_by_party_) threads.erase(test->first);
    tests_.erase(test);
  }
  return nodes;
}

const OpenTest* OpenTests::find(const Test& test) const {
  const auto found = tests_.find(test);
  return found != tests_.end() ? &found->second.open : nullptr;
}

int OpenTests::threads_in(const Test& test, int except_party) const {
  const auto found = tests_.find(test);
  return found != tests_.end() ? found->second.threads - threads_of(except_party, test) : 0;
}

std::vector<OpenTest> OpenTests::all() {
  sweep();
  std::vector<OpenTest> all;
  all.reserve(tests_.size());
  for (const auto& [test, presence] : tests_) all.push_back(presence.open);
  return all;
}

std::vector<Presence> OpenTests::tell(int party, bool with_idle) {
  std::vector<Presence> told;
  for (auto& [test, presence] : tests_) {
    const int threads = presence.threads - threads_of(party, test);
    if (threads > 0 || with_idle)
      told.push_back({presence.open, threads, std::exchange(presence.new_nodes, 0)});
  }
  return told;
}

int OpenTests::threads_of(int party, const Test& test) const {
  const auto places = threads_by_party_.find(party);
  if (places == threads_by_party_.end()) return 0;
  const auto found = places->second.find(test);
  return found != places->second.end() ? found->second : 0;
}

/// Drops the idle tests beneath decided ones, and the cheapest while there are too many.
void OpenTests::sweep() {
  std::uint64_t least_nodes = 0;
  for (bool again = true; again;) {
    if (tests_.size() > kMostOpenTests) least_nodes = 2 * least_nodes + 1;
    again =
        std::erase_if(tests_, [&](const auto& entry) {
          const OpenTest& open = entry.second.open;
          return entry.second.threads == 0 &&
                 (open.nodes < least_nodes || !(open.is_root() || tests_.contains(open.parent)));
        }) > 0;
    again = again || (tests_.size() > kMostOpenTests && least_nodes < std::uint64_t{1} << 62);
  }
  size_after_sweep_ = tests_.size();
}

}  // namespace fourfold::core::checkpoint
