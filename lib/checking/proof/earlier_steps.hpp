#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <unordered_map>
#include <vector>

namespace fourfold::core::proof {

/// The premises of the finished steps, in a list for each set of column heights. The playable
/// cells tell the heights.
template <class Set>
class EarlierSteps {
 public:
  explicit EarlierSteps(int cells) : levels_(cells + 1) {}

  /// The one that was made or used last comes last.
  [[nodiscard]] std::span<const Set> list(int empty_cells, const Set& playable) const {
    const auto& lists = levels_[empty_cells].lists;
    const auto found = lists.find(playable);
    return found == lists.end() ? std::span<const Set>() : found->second;
  }

  /// Takes the one `age` places from the end of its list, and moves it to the end. Null if the list
  /// is shorter.
  const Set* use(int empty_cells, const Set& playable, std::size_t age) {
    auto& lists = levels_[empty_cells].lists;
    const auto found = lists.find(playable);
    if (found == lists.end() || age >= found->second.size()) return nullptr;
    std::vector<Set>& steps = found->second;
    std::rotate(steps.end() - age - 1, steps.end() - age, steps.end());
    return &steps.back();
  }

  void add(int empty_cells, const Set& playable, const Set& premises) {
    Level& level = levels_[empty_cells];
    std::vector<Set>& steps = level.lists[playable];
    const std::size_t room = steps.capacity();
    steps.push_back(premises);
    const std::size_t more =
        (steps.capacity() - room) * sizeof(Set) + (room == 0 ? kBytesPerList : 0);
    level.bytes += more;
    bytes_ += more;
  }

  /// Drops the steps of positions with at most so many empty cells.
  void forget(std::size_t empty_cells) {
    for (std::size_t level = 0; level < levels_.size() && level <= empty_cells; ++level) {
      bytes_ -= levels_[level].bytes;
      levels_[level] = {};
    }
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] std::size_t bytes(int empty_cells) const { return levels_[empty_cells].bytes; }

 private:
  static constexpr std::size_t kBytesPerList = sizeof(Set) + 96;

  struct Hash {
    std::size_t operator()(const Set& set) const noexcept { return set.hash(); }
  };
  struct Level {
    std::unordered_map<Set, std::vector<Set>, Hash> lists;
    std::size_t bytes = 0;
  };

  std::vector<Level> levels_;  // By the number of empty cells.
  std::size_t bytes_ = 0;
};

}  // namespace fourfold::core::proof
