#pragma once

#include "game/search/kernel/delay_finder.hpp"
#include "game/search/kernel/freeze.hpp"
#include "game/search/kernel/move_order.hpp"
#include "game/search/kernel/watch.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// The null-window negamax search. Its path is an array, not the call stack, so that it can pause.
template <class Shape>
class Negamax final : public Kernel {
  using Word = typename Shape::Word;
  using Visit = FOURFOLD_ISA::Visit<Shape>;

 public:
  explicit Negamax(const KernelSetup& setup)
      : setup_(setup),
        table_horizon_(setup.shortcuts.lemmas ? setup.table_horizon : 0),
        shape_(setup.board),
        rules_(shape_),
        lemmas_(shape_, *setup.lemmas, setup.thread),
        order_(shape_, *setup.policy),
        watch_(setup) {}

  void begin(const Position& position, int target) override {
    if (setup_.book != nullptr) book_ply_ = setup_.book->deepest_ply_below(position.stones());
    watch_.begin(stats_.nodes);
    lemmas_.refresh();
    next_catch_up_ = stats_.nodes + kNodesPerCatchUp;
    const Node<Word> root = node_of(shape_, position);
    answer_.reset();
    if (is_empty(root.moves)) {
      answer_ = Bounds::exactly(-win_score(setup_.board, root.stones + 1));
    } else {
      enter_root(root, target);
    }
  }

  bool advance(std::uint64_t nodes) override {
    for (; nodes > 0 && !answer_; --nodes) {
      step();
      if (stats_.nodes >= next_catch_up_ && !answer_) catch_up();
    }
    return answer_.has_value();
  }

  [[nodiscard]] Bounds answer() const override { return answer_.value_or(Bounds{}); }

  void end() noexcept override {
    unwind();
    watch_.end();
  }

  Moves order_moves(const Position& position, int target) override {
    const Node<Word> node = node_of(shape_, position);
    if (!is_open(shape_, node, target)) return {};
    enter_root(node, target);
    Visit& root = path_.front();
    if (!root.children.winning.empty()) return {*root.children.winning};
    order_.rank(root);
    Moves moves;
    for (Columns left = root.open; !left.empty(); left.remove(moves.back()))
      moves.push_back(order_.best_of(root, left));
    return moves;
  }

  void start_position() override { order_.history().forget_position(); }

  [[nodiscard]] const SearchStats& stats() const override { return stats_; }

 private:
  template <class>
  friend class Rehearsal;  // Of bench/train_policy.

  static constexpr int kNoCell = History<Shape>::kNoCell;
  static constexpr std::uint64_t kNodesWorthStoring = 8;
  /// With fewer stones than this, two moves often lead to mirror images.
  static constexpr int kOftenSymmetric = 8;
  static constexpr std::uint64_t kNodesPerCatchUp = 256;
  /// Beyond this horizon, and two plies more for each point of score, the delay rule seldom holds.
  static constexpr int kFarthestDelay = 13;
  /// A frozen game has no key, so neither threads nor checkpoints can divide it. This keeps it
  /// small.
  static constexpr int kFarthestFreeze = 32;

  /// Searches the deepest node, and goes on to the next. A node ends with a bound on the mover's
  /// score, a lower one if it reaches the target and otherwise an upper one, and with the premises
  /// on which the proof of that bound relies.
  FOURFOLD_INLINE void step() {
    Visit* visit = deepest_;
    visit->nodes_before = stats_.nodes++;
    // The cheap ways to find a move that reaches the target come first. Each also crosses out the
    // moves that it knows to fail.
    bool is_known = try_own_lemma(*visit);
    if (!is_known && !try_rules(*visit, visit->children.winning) && !try_lemmas(*visit) &&
        !try_book(*visit) && !try_table(*visit))
      try_delay(*visit);
    if (enter_frozen_game(*visit)) return;
    while (!choose_move(*visit)) {
      if (!std::exchange(is_known, false)) conclude(*visit);
      if (visit == path_.data()) {
        answer_ = visit->result();
        return;
      }
      deepest_ = --visit;
      if (visit->column == Visit::kFrozenGame) {
        take_frozen_result(*visit, visit[1]);
      } else {
        take_result(*visit, visit[1]);
      }
    }
    enter_child(*visit, *++deepest_);
  }

  void enter_root(Node<Word> node, int target) {
    Visit& root = path_.front();
    root.contexts.last_cell = root.contexts.own_last_cell = kNoCell;
    root.should_succeed = true;
    root.is_marked = false;
    enter(root, node, target, true);
  }

  FOURFOLD_INLINE void enter_child(const Visit& parent, Visit& visit) {
    const Node<Word> node = parent.children[parent.column];
    const bool passed = parent.passes_turn(parent.column);
    visit.contexts.last_cell = node.stones == parent.node.stones + 1
                                   ? first_cell(node.occupied ^ parent.node.occupied)
                                   : kNoCell;
    visit.contexts.own_last_cell = parent.contexts.last_cell;
    visit.should_succeed = (parent.should_succeed && parent.failed.empty()) != passed;
    visit.is_marked = splits(parent) && setup_.busy_nodes->mark(table_key(node));
    enter(visit, node, parent.target_after(parent.column), parent.should_succeed == passed);
  }

  /// A node that is expected to fail may do so even with some columns frozen, at less cost.
  FOURFOLD_INLINE bool enter_frozen_game(Visit& parent) {
    if (parent.open.empty() || parent.should_succeed || parent.target > 1 ||
        parent.horizon > kFarthestFreeze || !setup_.shortcuts.frozen_columns)
      return false;
    const auto node = freeze(shape_, parent.node, parent.target, idle_columns(shape_, parent.node));
    if (!node) return false;
    parent.column = Visit::kFrozenGame;
    Visit& visit = *++deepest_;
    visit.contexts = parent.contexts;
    visit.should_succeed = visit.is_marked = false;
    enter(visit, *node, parent.target, false);
    return true;
  }

  /// Makes the moves, and starts to load all the lemmas that the node will look at.
  FOURFOLD_INLINE void enter(Visit& visit, const Node<Word>& node, int target,
                             bool success_is_surprise) {
    assert(is_searchable(node, target));
    visit.node = node;
    visit.target = target;
    visit.horizon = shape_.cell_count() - node.stones + 2 - 2 * visit.deciding_score();
    visit.surprise = visit.goal(success_is_surprise);
    visit.own_bucket = &lemmas_.bucket_of(node, visit.surprise.prover);
    visit.children.expand(shape_, node, target, setup_.shortcuts.follow_up);
    visit.open = visit.children.winning.empty() ? visit.children.open : Columns{};
    visit.failed = {};
    visit.bound = -kInfiniteScore;
    visit.premises = Premises<Word>{};
    visit.is_ranked = visit.contexts.has_records = false;
    lemmas_.find_buckets(visit.children, visit.open, visit.goal(visit.should_succeed).prover,
                         visit.buckets);
  }

  FOURFOLD_INLINE void leave(const Visit& visit) {
    if (visit.is_marked) setup_.busy_nodes->unmark(table_key(visit.node));
  }

  void unwind() {
    for (; deepest_ != path_.data(); --deepest_) leave(*deepest_);
  }

  /// Starts again from the root if others have decided a node that this search is still beneath.
  /// Going down again takes few nodes, since what is finished is in the table.
  [[gnu::noinline]] void catch_up() {
    next_catch_up_ = stats_.nodes + kNodesPerCatchUp;
    lemmas_.refresh();
    const std::span<const Visit> above(path_.data(), deepest_);
    bool is_overtaken = watch_.report_path(above, stats_.nodes);
    for (const Visit& visit : above) {
      if (is_overtaken || !splits(visit) || visit.column == Visit::kFrozenGame) break;
      const Bounds known = setup_.table->probe(table_key(visit.children[visit.column]));
      is_overtaken = visit.for_mover(visit.column, known).decides(visit.target);
    }
    if (!is_overtaken) return;
    unwind();
    const Visit& root = path_.front();
    if (const Bounds known = watch_.recall(to_position(root.node)); known.decides(root.target))
      answer_ = known;
    enter_root(root.node, root.target);
  }

  /// What a visit assumes: the node is as its stones say, and time alone does not decide it.
  [[nodiscard]] bool is_searchable(const Node<Word>& node, int target) const {
    const Word waiter_threats = shape_.threats(node.waiter(), node.occupied);
    return !any(shape_.lines_within(node.mover) | shape_.lines_within(node.waiter())) &&
           is_empty(node.mover_threats & shape_.playable(node.occupied)) &&
           node.stones == count_cells(node.occupied) &&
           is_empty(node.waiter_threats ^ waiter_threats) &&
           is_empty(node.mover_threats ^ shape_.threats(node.mover, node.occupied)) &&
           is_empty(node.moves ^ shape_.safe_moves(node.occupied, waiter_threats)) &&
           is_open(shape_, node, target);
  }

  FOURFOLD_INLINE bool try_rules(Visit& visit, Columns decided) {
    for (const int column : decided) {
      const auto bound = static_cast<int>(visit.children.bound[column]);
      const bool succeeds = bound >= visit.target;
      const auto premises = rules_.of_rule(
          visit.children[column], succeeds != visit.passes_turn(column), succeeds ? bound : -bound);
      if (decide(visit, column, bound, premises)) return true;
    }
    return false;
  }

  FOURFOLD_INLINE bool try_own_lemma(Visit& visit) {
    LemmaBucket& bucket = *visit.own_bucket;
    Lemma<Word> lemma;
    if (!lemmas_.find(bucket, lemmas_.candidates(bucket, visit.node, visit.surprise), visit.node,
                      visit.surprise, lemma, stats_)) {
      return false;
    }
    visit.open = {};
    visit.bound = lemma.goal.bound_for(visit.node.player());
    visit.premises = lemma.premises;
    return true;
  }

  /// Looks for lemmas that end the moves as the node is expected to end. The first pass has no
  /// branch to mispredict.
  FOURFOLD_INLINE bool try_lemmas(Visit& visit) {
    const Goal goal = visit.goal(visit.should_succeed);
    const Children<Shape>& children = visit.children;
    const Columns open = visit.open;
    const auto& buckets = visit.buckets;
    std::array<unsigned, Shape::kColumns> ways;
    Columns promising;
    for (const int column : open) {
      ways[column] = lemmas_.candidates(*buckets[column], children[column], goal);
      promising.add_if(column, ways[column] != 0);
    }
    for (const int column : promising) {
      Lemma<Word> lemma;
      if (!lemmas_.find(*buckets[column], ways[column], children[column], goal, lemma, stats_))
        continue;
      if (decide(visit, column, lemma.goal.bound_for(visit.node.player()), lemma.premises))
        return true;
    }
    return false;
  }

  /// Looks both before and after the forced replies, which may lead into the book or out of it.
  FOURFOLD_INLINE bool try_book(Visit& visit) {
    if (visit.node.stones >= book_ply_ || visit.node.is_frozen()) return false;
    const Position position = to_position(visit.node);
    for (const int column : visit.open) {
      Bounds known = -probe_book(position.after(column));
      if (!known.decides(visit.target) && visit.children.stones[column] > visit.node.stones + 1) {
        known &= visit.for_mover(column, probe_book(to_position(visit.children[column])));
      }
      if (!known.decides(visit.target)) continue;
      ++stats_.book_hits;
      if (decide_by_bounds(visit, column, known)) return true;
    }
    return false;
  }

  /// Each test of a position asks about the same few children, and a packed book is slow to answer.
  [[gnu::noinline]] Bounds probe_book(const Position& position) {
    auto& [key, known] = book_answers_[hash_key(position.key()) % book_answers_.size()];
    if (key != position.key()) {
      known = setup_.book->probe(position);
      key = position.key();
    }
    return known;
  }

  FOURFOLD_INLINE bool try_table(Visit& visit) {
    if (visit.horizon <= table_horizon_ || visit.node.is_frozen()) return false;
    std::array<Bits, Shape::kColumns> keys;
    for (const int column : visit.open) {
      keys[column] = table_key(visit.children[column]);
      setup_.table->prefetch(keys[column]);
    }
    for (const int column : visit.open) {
      const Bounds known = visit.for_mover(column, setup_.table->probe(keys[column]));
      if (!known.decides(visit.target)) continue;
      ++stats_.table_hits;
      if (decide_by_bounds(visit, column, known)) return true;
    }
    return false;
  }

  /// Wherever a move leaves the side that needs a win to move.
  FOURFOLD_INLINE bool try_delay(Visit& visit) {
    if (!setup_.shortcuts.delay || visit.horizon > kFarthestDelay + 2 * visit.deciding_score())
      return false;
    for (const int column :
         visit.open&(visit.target > 0 ? ~visit.children.passing : visit.children.passing)) {
      const int target = visit.target_after(column);
      const Node<Word> child = visit.children[column];
      DelayFinder<Shape> finder(shape_, child, target);
      if (finder.find() &&
          decide(visit, column, visit.passes_turn(column) ? -finder.bound : finder.bound,
                 finder.premises))
        return true;
    }
    return false;
  }

  /// False if no move is left to search.
  FOURFOLD_INLINE bool choose_move(Visit& visit) {
    Columns choice = visit.open;
    if (choice.empty()) return false;
    if (watch_.follows(visit) && (try_watcher(visit, choice) || choice.empty())) return false;
    if (choice.several() && !std::exchange(visit.is_ranked, true)) order_.rank(visit);
    visit.column = choice.several() ? best_move(visit, choice) : *choice;
    return true;
  }

  /// In the few costly nodes of a watched search: what other runs and processes have found.
  FOURFOLD_INLINE bool try_watcher(Visit& visit, Columns& choice) {
    return watch_.consult(visit, choice, [&](int column, Bounds known) {
      return decide_by_bounds(visit, column, known);
    });
  }

  /// The best move left. Where all probably need searching, a thread passes over those that another
  /// thread is in. But all threads stay with the first until it fails, since its lemmas make the
  /// others cheap ("young brothers wait").
  FOURFOLD_INLINE int best_move(const Visit& visit, Columns choice) const {
    Columns free;
    const bool has_begun = visit.open.size() < visit.children.open.size();
    if (splits(visit) && (!visit.failed.empty() || (has_begun && !visit.should_succeed))) {
      for (const int column : choice) {
        if (!setup_.busy_nodes->is_busy(table_key(visit.children[column]))) free.add(column);
      }
    }
    return order_.best_of(visit, free.empty() ? choice : free);
  }

  FOURFOLD_INLINE void take_result(Visit& visit, const Visit& child) {
    leave(child);
    const int column = visit.column;
    if (decide(visit, column, visit.passes_turn(column) ? -child.bound : child.bound,
               child.premises)) {
      order_.history().learn(shape_, visit.node, visit.contexts, column, visit.failed);
      return;
    }
    visit.failed.add(column);
    // Another thread, or a mirror image among the moves, may have decided more by now. A lemma
    // comes first, since the table's answer has no premises, and makes this node's lemma narrow.
    if (splits(visit) && try_lemmas(visit)) return;
    if (splits(visit) || visit.node.stones < kOftenSymmetric) try_table(visit);
  }

  /// If the mover succeeds in the frozen game, nothing is known, and its moves are searched.
  FOURFOLD_INLINE void take_frozen_result(Visit& visit, const Visit& frozen) {
    if (frozen.succeeds()) return;
    visit.open = visit.children.failing = {};
    visit.bound = frozen.bound;
    visit.premises = rules_.before_freezing(visit.node, frozen.node, frozen.premises);
  }

  /// Takes note of a move's bound and of the premises in its child. True if the move succeeds.
  FOURFOLD_INLINE bool decide(Visit& visit, int column, int bound, const Premises<Word>& of_child) {
    const bool succeeds = bound >= visit.target;
    visit.open.remove(column);
    visit.bound = std::max(visit.bound, bound);
    if (succeeds) {
      visit.open = {};
      visit.premises = Premises<Word>{};
    }
    visit.premises.add(rules_.before_move(visit.node, visit.node.moves & shape_.columns()[column],
                                          static_cast<int>(visit.children.stones[column]), succeeds,
                                          of_child));
    return succeeds;
  }

  FOURFOLD_INLINE bool decide_by_bounds(Visit& visit, int column, Bounds known) {
    const bool succeeds = known.lower >= visit.target;
    const Node<Word> child = visit.children[column];
    const Word prover = succeeds != visit.passes_turn(column) ? child.mover : child.waiter();
    return decide(visit, column, succeeds ? known.lower : known.upper,
                  rules_.of_everything(prover));
  }

  /// Completes the result of a node that has no open move, and keeps it.
  FOURFOLD_INLINE void conclude(Visit& visit) {
    const Node<Word>& node = visit.node;
    assert(visit.open.empty());
    const bool succeeds = visit.succeeds();
    if (!succeeds) {
      try_rules(visit, visit.children.failing);
      visit.premises.add(rules_.of_safe_moves(node.waiter(), node.occupied, node.waiter_threats));
    }
    assert(succeeds == visit.succeeds() && std::abs(visit.bound) <= shape_.cell_count() / 2);
    if (setup_.shortcuts.lemmas) {
      const Word prover = succeeds ? node.mover : node.waiter();
      visit.premises = rules_.restricted(visit.premises, prover, node.occupied, node.neutral);
      assert(rules_.hold(visit.premises, prover, node.neutral));
      lemmas_.add(
          node, succeeds ? Goal{node.player(), visit.bound} : Goal{1 - node.player(), -visit.bound},
          visit.premises);
    }
    if (visit.horizon >= table_horizon_ && !node.is_frozen() &&
        stats_.nodes - visit.nodes_before >= kNodesWorthStoring) {
      setup_.table->store(table_key(node), visit.result(), stats_.nodes - visit.nodes_before);
    }
    if (visit.is_ranked) order_.learn_cost(visit, stats_.nodes - visit.nodes_before);
    if (watch_.follows(visit)) watch_.report_result(visit, stats_.nodes);
  }

  /// The rules of the game are symmetric, so a position and its mirror image have one score.
  [[nodiscard]] FOURFOLD_INLINE Bits table_key(const Node<Word>& node) const {
    const auto key = to_integer(shape_.key(node.mover, node.occupied));
    return setup_.shortcuts.mirror_keys ? std::min(key, shape_.board().mirror(key)) : key;
  }

  [[nodiscard]] Position to_position(const Node<Word>& node) const {
    return {setup_.board, to_integer(node.mover), to_integer(node.occupied)};
  }

  [[nodiscard]] FOURFOLD_INLINE bool splits(const Visit& visit) const {
    return setup_.busy_nodes != nullptr && visit.horizon > setup_.table_horizon &&
           !visit.node.is_frozen();
  }

  KernelSetup setup_;
  int book_ply_ = -1;
  int table_horizon_;
  Shape shape_;
  std::conditional_t<Shape::Fixed::kLineLength != 0, PremiseRules<Shape>, CalledPremiseRules<Shape>>
      rules_;
  Lemmas<Shape> lemmas_;
  MoveOrder<Shape> order_;
  Watch watch_;
  SearchStats stats_;
  std::optional<Bounds> answer_;
  std::array<std::pair<Bits, Bounds>, 256> book_answers_{};
  std::uint64_t next_catch_up_ = 0;
  std::array<Visit, Shape::kBits> path_;  // From the root down.
  Visit* deepest_ = path_.data();
};

inline std::unique_ptr<Kernel> make_negamax(const KernelSetup& setup) {
  return with_fixed(setup.board, [&]<class Fixed>(Fixed) -> std::unique_ptr<Kernel> {
    return std::make_unique<Negamax<Geometry<Fixed>>>(setup);
  });
}

}  // namespace fourfold::core::FOURFOLD_ISA
