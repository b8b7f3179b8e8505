// What a position costs is found by giving it to a fresh solver on one thread. That is what a user
// would meet, and it comes out the same in every run.

#include "books/by_cost/by_cost.hpp"
#include "game/play/best_move.hpp"

namespace fourfold::core {
namespace {

/// Looking a position up takes about as long as this many nodes.
constexpr std::uint64_t kNodesPerProbe = 8;

/// A book whose probes are paid from a budget.
class ChargingBook final : public Oracle {
 public:
  ChargingBook(const Oracle* book, Budget& budget) : book_(book), budget_(budget) {}

  [[nodiscard]] Board board() const override { return book_->board(); }
  [[nodiscard]] int deepest_ply() const override { return book_->deepest_ply_below(0); }
  [[nodiscard]] Bounds probe(const Position& position) const override {
    budget_.nodes_spent += kNodesPerProbe;
    return book_->probe(position);
  }

 private:
  const Oracle* book_;
  Budget& budget_;
};

}  // namespace

std::optional<int> try_cheaply(const Position& position, const CostPlan& plan, const Oracle* book,
                               const Heartbeat& heartbeat) {
  const bool weak = plan.coverage.weak;
  Budget budget{.nodes = plan.cost};
  const ChargingBook charging(book, budget);
  Solver solver({.board = position.board(), .book = book != nullptr ? &charging : nullptr});
  const ThreadContext context{.heartbeat = heartbeat};
  const Bounds known = solver.solve(position, {.weak = weak}, budget, context);
  if (!known.is_settled(weak)) return std::nullopt;
  const int score = weak ? known.weak().lower : known.lower;
  if (plan.sides && !move_that_keeps(solver, position, score, weak, budget, context))
    return std::nullopt;
  return budget.nodes_spent <= plan.cost ? std::optional(score) : std::nullopt;
}

}  // namespace fourfold::core
