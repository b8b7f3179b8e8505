#pragma once

#include "game/search/kernel/words.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// One thread's dealings with the Watcher. The nodes that it follows are always the top of the
/// thread's path, so a number of stones tells them from the rest. Without a watcher there are none.
///
/// A `Visit` is the search's state of one node, and `nodes` is the thread's count.
class Watch {
 public:
  explicit Watch(const KernelSetup& setup)
      : board_(setup.board),
        watcher_(setup.watcher),
        thread_(setup.thread),
        costly_nodes_(watcher_ != nullptr ? watcher_->costly_nodes() : UINT64_MAX) {}

  void begin(std::uint64_t nodes) {
    nodes_reported_ = nodes;
    followed_stones_ = kNone;
  }
  void end() const noexcept {
    if (watcher_ != nullptr) watcher_->leave(thread_);
  }

  template <class Visit>
  [[nodiscard]] FOURFOLD_INLINE bool follows(const Visit& visit) const {
    return visit.node.stones <= followed_stones_ && !visit.node.is_frozen();
  }

  /// Now and then tells where the thread is. True if it had better start again from the root.
  template <class Visit>
  [[gnu::noinline]] bool report_path(std::span<const Visit> visits, std::uint64_t nodes) {
    if (nodes - nodes_reported_ < costly_nodes_) return false;
    std::vector<Watcher::Step> path;
    for (const Visit& visit : visits) {
      if (visit.node.is_frozen()) break;
      const std::uint64_t cost = nodes - visit.nodes_before;
      if (cost >= costly_nodes_) followed_stones_ = std::max(followed_stones_, visit.node.stones);
      if (!follows(visit)) break;
      path.push_back(
          {to_position(visit.node), visit.target, cost, visit.failed.size(), visit.open.size()});
    }
    if (path.empty()) return false;
    return watcher_->visit(thread_, path, nodes - std::exchange(nodes_reported_, nodes));
  }

  template <class Visit>
  [[gnu::noinline]] void report_result(const Visit& visit, std::uint64_t nodes) {
    watcher_->decide(to_position(visit.node), visit.target, visit.result(),
                     nodes - visit.nodes_before);
  }

  /// Narrows `choice` to the advised moves. Those that the watcher can decide go to
  /// `decide(column, bounds for the node's mover)`; true as soon as that returns true.
  template <class Visit, class Decide>
  [[gnu::noinline]] bool consult(Visit& visit, Columns& choice, Decide decide) {
    const Columns open = visit.open;
    std::vector<Watcher::Move> moves;
    for (const int column : open)
      moves.push_back({to_position(visit.children[column]), visit.target_after(column)});
    visit.should_succeed = watcher_->advise(thread_, to_position(visit.node), visit.target,
                                            visit.should_succeed && visit.failed.empty(), moves);
    followed_stones_ = visit.node.stones;
    auto next = moves.begin();
    for (const int column : open) {
      const Watcher::Move& move = *next++;
      const Bounds known = visit.for_mover(column, move.known);
      if (known.decides(visit.target) && decide(column, known)) return true;
      if (known.decides(visit.target) || !move.is_advised) {
        choice.remove(column);
      } else if (move.is_begun) {
        followed_stones_ = std::max(followed_stones_, move.position.stones());
      }
    }
    return false;
  }

  /// What the watcher has learned of the test's root, perhaps from another process.
  [[nodiscard]] Bounds recall(const Position& root) const {
    return followed_stones_ != kNone ? watcher_->recall(thread_, root).bounds : Bounds{};
  }

 private:
  static constexpr int kNone = -1;

  template <class Node>
  [[nodiscard]] Position to_position(const Node& node) const {
    return {board_, to_integer(node.mover), to_integer(node.occupied)};
  }

  Board board_;
  Watcher* watcher_;
  int thread_;
  std::uint64_t costly_nodes_;
  std::uint64_t nodes_reported_ = 0;
  int followed_stones_ = kNone;
};

}  // namespace fourfold::core::FOURFOLD_ISA
