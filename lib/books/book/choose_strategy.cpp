#include "books/book/choose_strategy.hpp"

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "books/book/entries.hpp"
#include "game/connect4/tactics.hpp"
#include "plumbing/base/format.hpp"

// A strategy is small where its lines end early or run into each other. This starts from a greedy
// choice. Then, again and again, it takes one move out with all that only it needs, and keeps an
// equal move in its place if the whole is no larger.

namespace fourfold::core {
namespace {

constexpr int kMostRounds = 200;
constexpr int kRoundsOfPatience = 20;
constexpr std::uint64_t kMostSteps = 200'000'000;
constexpr std::size_t kBytesPerStrategyNode = 256;

class StrategyChooser {
 public:
  StrategyChooser(const Book& book, Sides side, const Resources& resources)
      : book_(book), side_(side), resources_(resources) {
    for (const Root& root : book.info().coverage.roots) use(node_of(root.position), SIZE_MAX);
  }

  void shrink() {
    for (int round = 0, idle = 0; round < kMostRounds && idle < kRoundsOfPatience; ++round) {
      const std::size_t before = size_;
      // NOLINTNEXTLINE(modernize-loop-convert): nodes are added on the way.
      for (std::size_t index = 0; index < nodes_.size() && steps_ < kMostSteps; ++index)
        try_other_move(nodes_[index]);
      idle = size_ < before ? 0 : idle + 1;
    }
  }

  void write_to(Strategy& strategy) const {
    for (const Node& node : nodes_) {
      if (node.users > 0 && is_ours(node))
        strategy.set_move(node.position, node.moves[node.choice].column);
    }
  }

 private:
  struct Node;

  struct Move {
    int column;
    Node* next;  // Null where the game or the strategy ends.
  };

  struct Node {
    Position position;
    std::vector<Move> moves;  // Our best ones, or all of the opponent's. Found when first needed.
    int users = 0;            // It is part of the strategy while a root or another part leads here.
    std::size_t choice = 0;
  };

  struct Change {
    Node* node;
    int users;
    std::size_t choice;
  };

  struct KeyHash {
    std::size_t operator()(Bits key) const { return static_cast<std::size_t>(key + (key >> 61)); }
  };

  [[nodiscard]] bool is_ours(const Node& node) const {
    return is_to_move(side_, node.position.stones());
  }

  /// Null if we have no more moves to make from there.
  Node* node_of(const Position& position) {
    const int our_turn = position.stones() + (is_to_move(side_, position.stones()) ? 0 : 1);
    if (our_turn >= book_.deepest_ply() || position.is_over()) return nullptr;
    Node*& node = by_key_[position.folded_key()];
    if (node != nullptr) return node;
    require_room(static_cast<double>(nodes_.size() * kBytesPerStrategyNode), book_.deepest_ply(),
                 resources_);
    return node = &nodes_.emplace_back(Node{position});
  }

  [[nodiscard]] Moves best_moves(const Position& position) const {
    if (position.can_win_at_once()) return {winning_moves(position)[0]};
    Moves best;
    int best_score = -kInfiniteScore;
    for (const int column : position.legal_moves()) {
      const Position child = position.after(column);
      const auto by_rules = minimax(child, nullptr, book_.info().coverage.weak);
      const auto reply = by_rules ? by_rules : stored_score(book_, child);
      if (!reply) {
        throw InputError(fmt::format("{} lacks a position of {} stones that the strategy needs",
                                     book_.info().name, child.stones()));
      }
      if (-*reply > best_score) best.clear();
      best_score = std::max(best_score, -*reply);
      if (-*reply == best_score) best.push_back(column);
    }
    return best;
  }

  const std::vector<Move>& moves_of(Node& node) {
    if (!node.moves.empty()) return node.moves;
    for (const int column : is_ours(node) ? best_moves(node.position) : node.position.legal_moves())
      node.moves.push_back({column, node_of(node.position.after(column))});
    return node.moves;
  }

  /// A guess at what a move of ours adds: the replies not yet answered, unless we win at once.
  int added_by(const Move& move) {
    if (move.next == nullptr || move.next->users > 0) return 0;
    int cost = 0;
    for (const Move& reply : moves_of(*move.next)) {
      if (reply.next != nullptr && reply.next->users == 0)
        cost += reply.next->position.can_win_at_once() ? 2 : 3;
    }
    return cost;
  }

  std::size_t cheapest_move(Node& node) {
    const std::vector<Move>& moves = moves_of(node);
    std::size_t cheapest = node.choice;
    if (moves.size() == 1) return cheapest;
    int least = added_by(moves[cheapest]);
    for (std::size_t move = 0; move < moves.size() && least > 0; ++move) {
      const int cost = added_by(moves[move]);
      if (cost < least) cheapest = move;
      least = std::min(least, cost);
    }
    return cheapest;
  }

  void record(Node& node) {
    if (++steps_ % 65536 == 0) resources_.observer({"choosing moves", steps_, 0});
    changes_.push_back({&node, node.users, node.choice});
  }

  /// Makes a node part of the strategy, with all that follows. Gives up above the limit.
  bool use(Node* node, std::size_t limit) {
    if (node == nullptr) return true;
    record(*node);
    if (node->users++ > 0) return true;
    if (is_ours(*node)) {
      if (++size_ > limit) return false;
      node->choice = cheapest_move(*node);
      return use(node->moves[node->choice].next, limit);
    }
    const std::vector<Move>& replies = moves_of(*node);
    return std::all_of(replies.begin(), replies.end(),
                       [&](const Move& reply) { return use(reply.next, limit); });
  }

  void release(Node* node) {
    if (node == nullptr) return;
    record(*node);
    if (--node->users > 0) return;
    if (is_ours(*node)) {
      --size_;
      return release(node->moves[node->choice].next);
    }
    for (const Move& reply : node->moves) release(reply.next);
  }

  void try_other_move(Node& node) {
    if (node.users == 0 || !is_ours(node) || node.moves.size() == 1) return;
    const std::size_t before = size_;
    changes_.clear();
    record(node);
    release(node.moves[node.choice].next);
    node.choice = (node.choice + 1 + random_.below(node.moves.size() - 1)) % node.moves.size();
    if (use(node.moves[node.choice].next, before)) return;
    for (auto change = changes_.rbegin(); change != changes_.rend(); ++change) {
      change->node->users = change->users;
      change->node->choice = change->choice;
    }
    size_ = before;
  }

  const Book& book_;
  Sides side_;
  const Resources& resources_;
  std::deque<Node> nodes_;
  std::unordered_map<Bits, Node*, KeyHash> by_key_;
  std::size_t size_ = 0;
  std::vector<Change> changes_;  // Since the last trial began.
  std::uint64_t steps_ = 0;
  Random random_{1};
};

}  // namespace

Strategy choose_strategy(const Book& book, Sides sides, const Resources& resources) {
  const Coverage& coverage = book.info().coverage;
  for (const Root& root : coverage.roots) {
    if (root.ply == coverage.ply) continue;
    throw InputError(
        fmt::format(
            "a strategy has one depth, and {} goes to ply {} from one root and to {} from another",
            book.info().name, root.ply, coverage.ply),
        kUnevenRoots);
  }
  Strategy strategy(coverage, sides);
  for (const Sides side : each_of(sides)) {
    StrategyChooser chooser(book, side, resources);
    chooser.shrink();
    chooser.write_to(strategy);
  }
  return strategy;
}

}  // namespace fourfold::core
