#include "amazons/search/engine.hpp"
#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core::amazons {
namespace {

constexpr int kWalksPerCheck = 8;
constexpr std::uint32_t kMostVisits = 1U << 31;

/// In the tree, leads level off towards this, so that a rout in one line does not swamp a mean.
constexpr Value kLargestLead = 20;
Value levelled(Value value) { return value / (1 + std::abs(value) / kLargestLead); }
Value unlevelled(Value value) { return value / (1 - std::abs(value) / kLargestLead); }

/// How many of the steps, and of the arrows, are kept so many moves below the root.
std::size_t width_at(int ply) { return ply <= 1 ? SIZE_MAX : ply <= 3 ? 20 : 10; }

/// One thread's walks down the tree.
class Walker {
 public:
  Walker(const SearchSetup& setup, Tree& tree)
      : evaluator_(setup.evaluator),
        chooser_(setup.evaluator),
        tree_(tree),
        has_company_(setup.threads > 1) {}

  /// Adds a move to the tree under `arrival`, and returns its value for the side to move there.
  Value sample(const State& state, Edge& arrival, int ply) {
    if (state.is_over()) return levelled(evaluator_.evaluate(state.board()));
    if (!arrival.has_children()) {
      const auto steps = best_of(chooser_.steps(state), width_at(ply));
      tree_.expand(arrival, steps, Level::kSteps);
      if (!arrival.has_children()) return levelled(best_shots(state, steps[0].move, 1)[0].value);
    }
    Edge& step = tree_.most_promising(arrival, Level::kSteps);
    count_walker(step, 1);
    const Value value = step.has_children() ? follow(state, step, ply) : open(state, step, ply);
    step.record(value, tree_.best_minimax(step, value));
    count_walker(step, -1);
    return value;
  }

  std::span<Choice> best_shots(const State& state, Move step, std::size_t count) {
    return best_of(chooser_.shots(state, step), count);
  }

  std::uint64_t take_nodes() { return chooser_.take_nodes(); }

 private:
  void count_walker(Edge& edge, int change) const {
    if (has_company_) edge.walkers.fetch_add(change, kRelaxed);
  }

  Value follow(const State& state, const Edge& step, int ply) {
    Edge& shot = tree_.most_promising(step, Level::kShots);
    count_walker(shot, 1);
    const Value value = -sample(state.after({step.from, step.to, shot.to}), shot, ply + 1);
    shot.record(value, -tree_.best_minimax(shot, -value));
    count_walker(shot, -1);
    return value;
  }

  Value open(const State& state, Edge& step, int ply) {
    const auto shots = best_shots(state, {step.from, step.to}, width_at(ply));
    tree_.expand(step, shots, Level::kShots);
    const Value value = levelled(shots[0].value);
    if (step.has_children()) tree_.first_child(step).record(value, value);
    return value;
  }

  const Evaluator& evaluator_;
  Chooser chooser_;
  Tree& tree_;
  bool has_company_;
};

}  // namespace

Analysis tree_search(const State& state, const Limits& limits, const SearchSetup& setup,
                     Tree& tree) {
  Allowance allowance(limits);
  tree.clear();
  Edge& root = tree.root();
  const auto is_time_to_prune = [&] {
    return tree.is_full() && !allowance.is_spent() &&
           allowance.seconds_left() > tree.seconds_to_prune();
  };
  const auto grow = [&](int /*thread*/) {
    Walker walker(setup, tree);
    do {
      for (int walk = 0; walk < kWalksPerCheck; ++walk)
        root.record(walker.sample(state, root, 0), 0);
    } while (allowance.spend(walker.take_nodes() + kWalksPerCheck) && root.visits < kMostVisits &&
             !is_time_to_prune());
  };
  // One walk before the threads start makes sure that the tree has room for the root's steps.
  Walker first(setup, tree);
  first.sample(state, root, 0);
  allowance.add(first.take_nodes());
  while (true) {
    run_on_threads(setup.threads, grow);
    if (!is_time_to_prune()) break;
    tree.prune();
  }

  const Edge* step = tree.most_visited(root);
  const Edge* shot = tree.most_visited(*step);
  Analysis analysis{.value = unlevelled((shot != nullptr ? shot : step)->value()),
                    .nodes = allowance.nodes()};
  if (shot == nullptr) analysis.line = {first.best_shots(state, {step->from, step->to}, 1)[0].move};
  while (shot != nullptr) {
    analysis.line.push_back({step->from, step->to, shot->to});
    step = tree.most_visited(*shot);
    shot = step != nullptr ? tree.most_visited(*step) : nullptr;
  }
  analysis.depth = static_cast<int>(analysis.line.size());
  return analysis;
}

}  // namespace fourfold::core::amazons
