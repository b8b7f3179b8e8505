#pragma once

#include "search/kernel/lemmas.hpp"
#include "search/kernel/move_order.hpp"
#include "search/kernel/watch.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// The null-window negamax search.
template <class Shape>
class Negamax final : public Kernel {
  using Word = typename Shape::Word;
  using Order = MoveOrder<Shape>;

 public:
  explicit Negamax(const KernelSetup& setup)
      : setup_(setup),
        book_ply_(setup.book != nullptr ? setup.book->deepest_ply() : -1),
        table_horizon_(setup.shortcuts.lemmas ? setup.table_horizon : 0),
        shape_(setup.board),
        rules_(shape_),
        lemmas_(shape_, *setup.lemmas, setup.thread),
        order_(shape_, *setup.weights),
        watch_(setup) {}

  Bounds test(const Position& position, int target, const Poll& on_poll) override {
    const Word mover = to_word<Word>(position.mover());
    const Word occupied = to_word<Word>(position.occupied());
    const Word waiter_threats = shape_.threats(mover ^ occupied, occupied);
    const Node<Word> root{mover,
                          occupied,
                          shape_.threats(mover, occupied),
                          waiter_threats,
                          shape_.safe_moves(occupied, waiter_threats),
                          position.stones()};
    if (is_empty(root.moves)) return Bounds::exactly(-win_score(setup_.board, root.stones + 1));
    on_poll_ = &on_poll;
    next_poll_ = stats_.nodes;
    const Watch::Scope watching(watch_, stats_.nodes);
    while (true) {
      try {
        Premises<Word> premises;
        const int bound = search(root, target, {nullptr, Order::kNoCell, true, false}, premises);
        return bound >= target ? Bounds::at_least(bound) : Bounds::at_most(bound);
      } catch (const Overtaken&) {
        // Going down again takes few nodes, since what is finished is in the table.
        if (const Bounds known = watch_.recall(position); known.decides(target)) return known;
      }
    }
  }

  void start_position() override { order_.forget(); }

  [[nodiscard]] const SearchStats& stats() const override { return stats_; }

 private:
  // From these distances on, move ordering has weights of its own.
  static constexpr int kFarHorizon = 11;
  static constexpr int kVeryFarHorizon = 20;
  static constexpr std::uint64_t kNodesWorthStoring = 8;
  /// With fewer stones than this, two moves often lead to mirror images.
  static constexpr int kOftenSymmetric = 8;

  /// Another thread has decided a node that this one is still searching beneath.
  struct Overtaken {};
  struct Visit;

  /// What a node is told by its parent. It changes no score, only what is tried first.
  struct Hints {
    const Visit* parent;
    int last_cell;
    bool should_succeed;
    bool sought_success;  ///< The parent found no lemma by which the node succeeds, or else fails.
  };

  /// The state of one node's search.
  struct Visit {
    const Node<Word>& node;
    const Children<Shape>& children;
    int target;
    Hints hints;
    int horizon;
    std::uint64_t nodes_before;
    Columns open;              ///< The moves that are still undecided.
    int bound;                 ///< The score of the move that succeeded, or the best that failed.
    Premises<Word>& premises;  ///< Those of the move that succeeded, or of all that failed.
    Columns failed{};          ///< The moves that were searched in vain.
  };

  /// Returns a bound on the mover's score: a lower bound if it reaches `target`, and otherwise an
  /// upper bound. Sets `premises` to what the proof of that bound relies on.
  int search(const Node<Word>& node, int target, Hints hints, Premises<Word>& premises) {
    if (stats_.nodes >= next_poll_) poll(hints.parent);
    assert(is_searchable(node, target));
    // The node's lemmas are fetched from memory while it is expanded.
    const Claim surprise = claim_for(node, target, !hints.sought_success);
    LemmaBucket& bucket = lemmas_.bucket_of(node, surprise.prover);
    const Children<Shape> children(shape_, node, target, setup_.shortcuts.follow_up);
    const std::uint64_t nodes_before = stats_.nodes++;
    if (Lemma<Word> lemma; lemmas_.find(bucket, lemmas_.candidates(bucket, node, surprise), node,
                                        surprise, lemma, stats_)) {
      premises = lemma.premises;
      return lemma.claim.bound_for(node.player());
    }

    Visit visit{node,         children,      target,          hints,   horizon(node, target),
                nodes_before, children.open, -kInfiniteScore, premises};
    premises = Premises<Word>{};

    // The cheap ways to find a move that reaches the target come first. Each also crosses out the
    // moves that it knows to fail.
    const bool succeeds = try_rules(visit, children.winning) || try_lemmas(visit) ||
                          try_book(visit) || try_table(visit) || try_searching(visit);
    if (!succeeds) {
      try_rules(visit, children.failing);
      premises.add(rules_.of_safe_moves(node.waiter(), node.occupied, node.waiter_threats));
    }
    assert(succeeds == (visit.bound >= target) && std::abs(visit.bound) <= shape_.cell_count() / 2);
    remember(visit, succeeds);
    if (watch_.follows(visit)) watch_.report_result(visit, stats_.nodes);
    return visit.bound;
  }

  void poll(const Visit* deepest) {
    next_poll_ = stats_.nodes + (*on_poll_)();
    if (watch_.report_path(deepest, stats_.nodes)) throw Overtaken{};
    if (path_.is_overtaken(*setup_.table)) throw Overtaken{};
    lemmas_.refresh();
  }

  /// What `search` assumes: the node is as its stones say, and time alone does not decide it.
  [[nodiscard]] bool is_searchable(const Node<Word>& node, int target) const {
    const Word waiter_threats = shape_.threats(node.waiter(), node.occupied);
    return !immediate_score(to_position(node)) && node.stones == to_position(node).stones() &&
           is_empty(node.waiter_threats ^ waiter_threats) &&
           is_empty(node.mover_threats ^ shape_.threats(node.mover, node.occupied)) &&
           is_empty(node.moves ^ shape_.safe_moves(node.occupied, waiter_threats)) &&
           !is_empty(node.moves) && !possible_scores(to_position(node)).decides(target);
  }

  /// The plies until it is too late for a win that would decide the test.
  [[nodiscard]] FOURFOLD_INLINE int horizon(const Node<Word>& node, int target) const {
    return shape_.cell_count() - node.stones + 2 - 2 * std::max(target, 1 - target);
  }

  FOURFOLD_INLINE bool try_rules(Visit& visit, Columns decided) {
    for (const int column : decided) {
      const auto bound = static_cast<int>(visit.children.bound[column]);
      const bool succeeds = bound >= visit.target;
      const auto premises =
          rules_.of_rule(visit.children[column], succeeds != passes_turn(visit, column),
                         succeeds ? bound : -bound);
      if (decide(visit, column, bound, premises)) return true;
    }
    return false;
  }

  /// What must be shown for a node to succeed, or to fail.
  FOURFOLD_INLINE static Claim claim_for(const Node<Word>& node, int target, bool succeeds) {
    return succeeds ? Claim{node.player(), target} : Claim{1 - node.player(), 1 - target};
  }

  /// Looks for lemmas that end the moves as the node is expected to end. Each pass starts the loads
  /// of the next, so that the waits for memory overlap.
  FOURFOLD_INLINE bool try_lemmas(Visit& visit) {
    const Claim claim = claim_for(visit.node, visit.target, visit.hints.should_succeed);
    const Children<Shape>& children = visit.children;
    const Columns open = visit.open;
    std::array<LemmaBucket*, Shape::kColumns> buckets;
    for (const int column : open)
      buckets[column] = &lemmas_.bucket_of(children[column], claim.prover);
    std::array<unsigned, Shape::kColumns> ways;
    Columns promising;
    for (const int column : open) {
      ways[column] = lemmas_.candidates(*buckets[column], children[column], claim);
      promising.add_if(column, ways[column] != 0);
    }
    for (const int column : promising) {
      Lemma<Word> lemma;
      if (!lemmas_.find(*buckets[column], ways[column], children[column], claim, lemma, stats_))
        continue;
      if (decide(visit, column, lemma.claim.bound_for(visit.node.player()), lemma.premises))
        return true;
    }
    return false;
  }

  /// Looks both before and after the forced replies, which may lead into the book or out of it.
  FOURFOLD_INLINE bool try_book(Visit& visit) {
    if (visit.node.stones >= book_ply_) return false;
    const Position position = to_position(visit.node);
    for (const int column : visit.open) {
      Bounds known = -setup_.book->probe(position.after(column));
      if (!known.decides(visit.target) && visit.children.stones[column] > visit.node.stones + 1) {
        known &= for_parent(visit, column, setup_.book->probe(to_position(visit.children[column])));
      }
      if (!known.decides(visit.target)) continue;
      ++stats_.book_hits;
      if (decide_by_bounds(visit, column, known)) return true;
    }
    return false;
  }

  FOURFOLD_INLINE bool try_table(Visit& visit) {
    if (visit.horizon <= table_horizon_) return false;
    std::array<Bits, Shape::kColumns> keys;
    for (const int column : visit.open) {
      keys[column] = table_key(visit.children[column]);
      setup_.table->prefetch(keys[column]);
    }
    for (const int column : visit.open) {
      const Bounds known = for_parent(visit, column, setup_.table->probe(keys[column]));
      if (!known.decides(visit.target)) continue;
      ++stats_.table_hits;
      if (decide_by_bounds(visit, column, known)) return true;
    }
    return false;
  }

  FOURFOLD_INLINE bool try_searching(Visit& visit) {
    typename Order::Ranking ranking;
    if (visit.open.several()) {
      order_.rank(visit.node, visit.children, visit.open, situation(visit), visit.hints.last_cell,
                  ranking);
    }
    Columns& failed = visit.failed;
    while (!visit.open.empty()) {
      Columns choice = visit.open;
      if (watch_.follows(visit) && try_watcher(visit, choice)) return true;
      if (choice.empty()) break;
      const int column = choice.several() ? next_move(visit, ranking, choice) : *choice;
      if (search_move(visit, column, visit.hints.should_succeed && failed.empty())) {
        order_.learn(visit.node, column, failed, visit.hints.last_cell);
        return true;
      }
      failed.add(column);
      // A mirror image among the moves, or another thread, may have decided more by now.
      if ((splits(visit) || visit.node.stones < kOftenSymmetric) && try_table(visit)) return true;
    }
    return false;
  }

  /// In the few costly nodes of a watched search: what other runs and processes have found.
  FOURFOLD_INLINE bool try_watcher(Visit& visit, Columns& choice) {
    return watch_.consult(visit, choice, [&](int column, Bounds known) {
      return decide_by_bounds(visit, column, known);
    });
  }

  /// The best move left. Where all probably need searching, a thread passes over those that another
  /// thread is in.
  FOURFOLD_INLINE int next_move(const Visit& visit, const typename Order::Ranking& ranking,
                                Columns choice) const {
    Columns free;
    if (splits(visit) && (!visit.hints.should_succeed || !visit.failed.empty())) {
      for (const int column : choice) {
        if (!setup_.busy_nodes->is_busy(table_key(visit.children[column]))) free.add(column);
      }
    }
    return ranking.best_of(free.empty() ? choice : free);
  }

  FOURFOLD_INLINE bool search_move(Visit& visit, int column, bool should_succeed) {
    const Node<Word> child = visit.children[column];
    const bool passed = passes_turn(visit, column);
    const int target = passed ? 1 - visit.target : visit.target;
    std::optional<SearchPath::Step> step;
    if (splits(visit)) step.emplace(path_, *setup_.busy_nodes, table_key(child), target);
    const int last_cell = child.stones == visit.node.stones + 1
                              ? first_cell(child.occupied ^ visit.node.occupied)
                              : Order::kNoCell;
    Premises<Word> premises;
    const Hints hints{&visit, last_cell, should_succeed != passed,
                      visit.hints.should_succeed != passed};
    const int bound = search(child, target, hints, premises);
    return decide(visit, column, passed ? -bound : bound, premises);
  }

  /// Takes note of a move's bound and of the premises in its child. True if the move succeeds.
  FOURFOLD_INLINE bool decide(Visit& visit, int column, int bound, const Premises<Word>& of_child) {
    const bool succeeds = bound >= visit.target;
    visit.open.remove(column);
    visit.bound = std::max(visit.bound, bound);
    if (succeeds) visit.premises = Premises<Word>{};
    visit.premises.add(rules_.before_move(visit.node, visit.node.moves & shape_.columns()[column],
                                          static_cast<int>(visit.children.stones[column]), succeeds,
                                          of_child));
    return succeeds;
  }

  FOURFOLD_INLINE bool decide_by_bounds(Visit& visit, int column, Bounds known) {
    const bool succeeds = known.lower >= visit.target;
    const Node<Word> child = visit.children[column];
    const Word prover = succeeds != passes_turn(visit, column) ? child.mover : child.waiter();
    return decide(visit, column, succeeds ? known.lower : known.upper,
                  rules_.of_everything(prover));
  }

  FOURFOLD_INLINE void remember(Visit& visit, bool succeeds) {
    const Node<Word>& node = visit.node;
    if (setup_.shortcuts.lemmas) {
      const Word prover = succeeds ? node.mover : node.waiter();
      visit.premises = rules_.restricted(visit.premises, prover, node.occupied);
      assert(rules_.hold(visit.premises, prover));
      lemmas_.add(node, claim_for(node, succeeds ? visit.bound : visit.bound + 1, succeeds),
                  visit.premises);
    }
    if (visit.horizon >= table_horizon_ &&
        stats_.nodes - visit.nodes_before >= kNodesWorthStoring) {
      setup_.table->store(table_key(node),
                          succeeds ? Bounds::at_least(visit.bound) : Bounds::at_most(visit.bound),
                          stats_.nodes - visit.nodes_before);
    }
  }

  /// The rules of the game are symmetric, so a position and its mirror image have one score.
  [[nodiscard]] FOURFOLD_INLINE Bits table_key(const Node<Word>& node) const {
    const auto key = to_integer(shape_.key(node.mover, node.occupied));
    return setup_.shortcuts.mirror_keys ? std::min(key, shape_.board().mirror(key)) : key;
  }

  FOURFOLD_INLINE static bool passes_turn(const Visit& visit, int column) {
    return ((visit.children.stones[column] ^ visit.node.stones) & 1) != 0;
  }

  FOURFOLD_INLINE static Bounds for_parent(const Visit& visit, int column, Bounds of_child) {
    return passes_turn(visit, column) ? -of_child : of_child;
  }

  [[nodiscard]] Position to_position(const Node<Word>& node) const {
    return {setup_.board, to_integer(node.mover), to_integer(node.occupied)};
  }

  [[nodiscard]] FOURFOLD_INLINE bool splits(const Visit& visit) const {
    return setup_.busy_nodes != nullptr && visit.horizon > setup_.table_horizon;
  }

  [[nodiscard]] FOURFOLD_INLINE std::size_t situation(const Visit& visit) const {
    return ((shape_.cell_count() - visit.node.stones) % 2 != 0 ? kMovesLast : Situation{}) |
           (visit.target > 0 ? kAttacks : Situation{}) |
           (visit.horizon >= kVeryFarHorizon ? kVeryFarFromHorizon
            : visit.horizon >= kFarHorizon   ? kFarFromHorizon
                                             : Situation{});
  }

  KernelSetup setup_;
  int book_ply_;
  int table_horizon_;
  Shape shape_;
  PremiseRules<Shape> rules_;
  Lemmas<Shape> lemmas_;
  Order order_;
  SearchPath path_;
  Watch watch_;
  SearchStats stats_;
  const Poll* on_poll_ = nullptr;
  std::uint64_t next_poll_ = 0;
};

inline std::unique_ptr<Kernel> make_negamax(const KernelSetup& setup) {
  if (setup.board == BoardSize{})
    return std::make_unique<Negamax<Geometry<std::uint64_t, 7, 6>>>(setup);
  if (setup.board.bits() <= 64)
    return std::make_unique<Negamax<Geometry<std::uint64_t, 0, 0>>>(setup);
  return std::make_unique<Negamax<Geometry<Wide<std::uint64_t>, 0, 0>>>(setup);
}

}  // namespace fourfold::core::FOURFOLD_ISA
