#pragma once

// The depth-first search behind Solver. Only solver.cpp includes this.

#include <deque>
#include <list>
#include <utility>

#include "amazons/exact/filling.hpp"
#include "amazons/exact/promise.hpp"
#include "amazons/exact/solver.hpp"

namespace fourfold::core::amazons {

/// A test that a thread is waiting for, and that others may join.
struct OpenRoot {
  Test<Squares> test;
  std::atomic<bool> is_open = true;
  std::vector<Stage> stages;
};

/// What the threads of a solver share.
struct Commons {
  int threads;
  std::size_t filling_memory;  ///< For each thread.
  OutcomeTable table;
  std::function<void(const Finding&)> on_costly;
  /// Hashes of positions that some thread is in. They only affect the order of moves.
  std::vector<std::atomic<std::uint64_t>> busy;
  std::atomic<std::uint64_t> nodes = 0;

  std::mutex mutex{};
  std::list<std::shared_ptr<OpenRoot>> roots{};
};

/// One thread's search, of positions whose squares fit into a `Set`.
template <class Set>
class SolverThread {
 public:
  SolverThread(Commons& commons, Allowance& allowance, const ThreadContext& context, bool is_helper)
      : commons_(commons), allowance_(allowance), context_(context), is_helper_(is_helper) {}
  ~SolverThread() {
    close_root();
    allowance_.spend(take_nodes());
  }
  SolverThread(const SolverThread&) = delete;
  SolverThread& operator=(const SolverThread&) = delete;

  bool solve(const Test<Set>& test) {
    const bool is_won = wins(test);
    close_root();
    return is_won;
  }

  /// Moves in territories count too. Those that are known to win come first.
  std::optional<Move> winning_move(const Test<Set>& test) {
    Frame frame{test};
    if (list_moves(frame)) return frame.killer;
    for (const bool searches : {false, true}) {
      for (const Candidate& candidate : frame.open) {
        const Test<Set> reply = test.after(candidate.move);
        if (!(searches ? solve(reply) : recall(without_territories(reply)).value_or(true)))
          return candidate.move;
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr std::uint64_t kNodesPerPoll = 1024;
  static constexpr std::uint64_t kCostlyNodes = 50'000;
  static constexpr std::size_t kStagesShown = 4;
  /// With fewer squares, a search is too short to share.
  static constexpr int kSquaresToShare = 10;
  static constexpr int kSquaresToLookAhead = 11;
  static constexpr std::size_t kMovesLookedAhead = 12;

  /// Unwinds the search to a node that another thread has decided.
  struct Overtaken {
    std::size_t depth;
  };

  struct Candidate {
    int promise;
    Move move;

    bool operator<(const Candidate& other) const { return promise > other.promise; }
  };

  /// The state of one node's search. Its list keeps its memory for the next at that depth.
  struct Frame {
    Test<Set> test;
    Stage stage{};
    std::vector<Candidate> open{};
    std::optional<Move> killer{};  ///< The move that last won at this depth.
  };

  bool wins(const Test<Set>& given) {
    const Test<Set> test = without_territories(given);
    if (surely_wins(test, range_of(test.waiter, test.empty))) return true;
    // Where no territory has come off, `list_moves` has asked this already.
    if ((test.empty != given.empty || depth_ == 0) &&
        surely_loses(test, range_of(test.mover, test.empty)))
      return false;
    const std::optional<bool> known = recall(test);
    return known ? *known : search(test);
  }

  bool search(const Test<Set>& test) {
    if (++nodes_ - nodes_told_ >= kNodesPerPoll) poll();
    const std::size_t depth = depth_++;
    Frame& frame = depth < frames_.size() ? frames_[depth] : frames_.emplace_back();
    frame.test = test;
    const std::uint64_t nodes_before = nodes_;
    bool is_won = false;
    try {
      // A spare move is as good as a pass, which is the way to win a zugzwang.
      is_won = try_killer(frame) || list_moves(frame) || try_open_moves(frame) ||
               (test.spare > 0 && !wins(test.after_spare_move()));
      depth_ = depth;
    } catch (const Overtaken& overtaken) {
      if (overtaken.depth < depth) throw;
      depth_ = depth;
      return wins(test);
    }
    const Finding finding{key_of(test), test.spare, is_won, nodes_ - nodes_before};
    store(finding.key, SpareBounds::from(test.spare, is_won), finding.nodes);
    if (finding.nodes >= kCostlyNodes && commons_.on_costly) commons_.on_costly(finding);
    return is_won;
  }

  bool try_killer(const Frame& frame) {
    if (!frame.killer) return false;
    const auto [from, to, arrow] = *frame.killer;
    const Test<Set>& test = frame.test;
    if (!has(test.mover, from) || !has(queen_reach(from, test.empty), to) ||
        !has(queen_reach(to, test.empty | Set{1} << from), arrow))
      return false;
    const Test<Set> reply = test.after(*frame.killer);
    return surely_loses(reply, range_of(reply.mover, reply.empty));
  }

  /// Lists the moves, best first, unless the bounds show that one of them wins.
  bool list_moves(Frame& frame) {
    const Test<Set>& test = frame.test;
    frame.open.clear();
    for (const Square from : each(test.mover)) {
      for (const Square to : each(queen_reach(from, test.empty))) {
        for (const Square arrow : each(queen_reach(to, test.empty | Set{1} << from))) {
          ++nodes_;
          const Move move{from, to, arrow};
          const Test<Set> reply = test.after(move);
          const Set their_range = range_of(reply.mover, reply.empty);
          if (surely_loses(reply, their_range)) return remember(frame, move);
          frame.open.push_back({promise_of(reply, their_range), move});
        }
      }
    }
    std::sort(frame.open.begin(), frame.open.end());
    return false;
  }

  /// Orders the first moves again, each by its most promising reply too.
  void look_ahead(Frame& frame) {
    constexpr int kDecided = 10'000;
    const auto first = std::span(frame.open).first(std::min(kMovesLookedAhead, frame.open.size()));
    Frame next;
    for (Candidate& candidate : first) {
      next.test = frame.test.after(candidate.move);
      candidate.promise -= list_moves(next)    ? kDecided
                           : next.open.empty() ? 0
                                               : next.open[0].promise;
    }
    std::stable_sort(first.begin(), first.end());
  }

  /// Where a position is its own mirror image, a queen's moves are as good as those of its twin.
  static void drop_mirror_images(Frame& frame) {
    const Test<Set>& test = frame.test;
    const Set all = test.mover | test.waiter | test.empty;
    int far_column = 0;
    for (const Square square : each(all)) far_column = std::max(far_column, column_of(square));
    for (const bool flips_rows : {false, true}) {
      const auto twin_of = [&](Square square) {
        return flips_rows ? square_at(row_of(last_of(all)) - row_of(square), column_of(square))
                          : square_at(row_of(square), far_column - column_of(square));
      };
      const auto is_symmetric = [&](Set squares) {
        for (const Square square : each(squares)) {
          if (!has(squares, twin_of(square))) return false;
        }
        return true;
      };
      if (!is_symmetric(test.mover) || !is_symmetric(test.waiter) || !is_symmetric(test.empty))
        continue;
      std::erase_if(frame.open,
                    [&](const Candidate& it) { return twin_of(it.move.from) < it.move.from; });
    }
  }

  /// Once the first move has failed, all probably will, so those that another thread is in are put
  /// off.
  bool try_open_moves(Frame& frame) {
    if (depth_ == 1) drop_mirror_images(frame);
    frame.stage = {0, static_cast<int>(frame.open.size())};
    if (count(frame.test.empty) >= kSquaresToLookAhead) look_ahead(frame);
    const bool shares = commons_.threads > 1 && count(frame.test.empty) >= kSquaresToShare;
    for (std::size_t next = 0; next < frame.open.size(); ++next) {
      const Candidate candidate = frame.open[next];
      const Test<Set> reply = frame.test.after(candidate.move);
      const std::uint64_t hash = shares ? mix_in(mix_in(0, reply.empty), reply.waiter) : 0;
      std::atomic<std::uint64_t>& mark = commons_.busy[hash & (commons_.busy.size() - 1)];
      if (shares && mark.exchange(hash) == hash && next > 0 &&
          std::cmp_less(next, frame.stage.moves)) {
        frame.open.push_back(candidate);
        continue;
      }
      const bool fails = wins(reply);
      if (shares) mark = 0;
      if (!fails) return remember(frame, candidate.move);
      ++frame.stage.failed;
    }
    return false;
  }

  static bool remember(Frame& frame, Move winning) {
    frame.killer = winning;
    return true;
  }

  /// Nothing played outside a region changes it. So a region of one side's is worth the moves that
  /// can be made in it, and one with no queen or no empty square is worth nothing.
  Test<Set> without_territories(const Test<Set>& test) {
    const Set open = test.mover | test.waiter | test.empty;
    Test<Set> rest{.spare = test.spare};
    for (Set queens = test.mover | test.waiter; queens != 0;) {
      const Set region = flood(queens & -queens, open);
      queens &= ~region;
      const Set empty = test.empty & region;
      if (empty == 0) continue;
      if ((test.waiter & region) == 0) {
        rest.spare += moves_in(test.mover & region, empty);
      } else if ((test.mover & region) == 0) {
        rest.spare -= moves_in(test.waiter & region, empty);
      } else {
        rest = {rest.mover | (test.mover & region), rest.waiter | (test.waiter & region),
                rest.empty | empty, rest.spare};
      }
    }
    return rest;
  }

  /// The table keeps a territory as a position with no waiter, which a tie of moves just loses.
  int moves_in(Set queens, Set empty) {
    Set left = empty;
    for (const Square queen : each(queens)) walk(queen, left);
    if (left == 0) return count(empty);
    const PositionKey key({queens, 0, empty});
    if (const SpareBounds known = commons_.table.find(key); known.too_few + 1 == known.enough)
      return -known.too_few;
    const Filling filling = fill({queens, empty}, allowance_, commons_.filling_memory);
    if (!filling.is_longest) throw Allowance::Spent{};
    const auto moves = static_cast<int>(filling.moves.size());
    store(key, {static_cast<std::int8_t>(-moves), static_cast<std::int8_t>(1 - moves)},
          kNodesPerPoll);
    return moves;
  }

  static PositionKey key_of(const Test<Set>& test) {
    return PositionKey({test.mover, test.waiter, test.empty});
  }

  [[nodiscard]] std::optional<bool> recall(const Test<Set>& test) const {
    const SpareBounds known = commons_.table.find(key_of(test));
    return known.decide(test.spare) ? std::optional(test.spare >= known.enough) : std::nullopt;
  }

  void store(const PositionKey& key, SpareBounds bounds, std::uint64_t nodes) {
    constexpr int kStoresPerCount = 64;
    commons_.table.store(key, bounds, nodes);
    if (++stores_ % kStoresPerCount == 0) commons_.table.count_stores(kStoresPerCount);
  }

  std::uint64_t take_nodes() {
    commons_.nodes += nodes_ - nodes_told_;
    return nodes_ - std::exchange(nodes_told_, nodes_);
  }

  void poll() {
    context_.heartbeat();
    allowance_.charge(take_nodes());
    if (!is_helper_ && depth_ > 0) show_root();
    for (std::size_t depth = 0; commons_.threads > 1 && depth < depth_; ++depth) {
      if (recall(frames_[depth].test)) throw Overtaken{depth};
    }
  }

  void show_root() {
    const std::lock_guard lock(commons_.mutex);
    if (!root_) {
      const Test<Set>& test = frames_[0].test;
      root_ = commons_.roots.emplace_back(std::make_shared<OpenRoot>());
      root_->test = {test.mover, test.waiter, test.empty, test.spare};
    }
    root_->stages.clear();
    for (std::size_t depth = 0; depth < std::min(depth_, kStagesShown); ++depth)
      root_->stages.push_back(frames_[depth].stage);
  }

  void close_root() {
    if (!root_) return;
    const std::lock_guard lock(commons_.mutex);
    root_->is_open = false;
    commons_.roots.remove(std::exchange(root_, nullptr));
  }

  Commons& commons_;
  Allowance& allowance_;
  const ThreadContext& context_;
  bool is_helper_;
  std::deque<Frame> frames_;
  std::size_t depth_ = 0;
  std::uint64_t nodes_ = 0;
  std::uint64_t nodes_told_ = 0;
  std::uint64_t stores_ = 0;
  std::shared_ptr<OpenRoot> root_;
};

}  // namespace fourfold::core::amazons
