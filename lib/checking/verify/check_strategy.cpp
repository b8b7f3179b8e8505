#include "checking/verify/check_book.hpp"

#include <algorithm>

#include "checking/verify/fault_counter.hpp"
#include "checking/verify/prover.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

/// Returns the positions that have their move.
std::vector<Position> check_replies(const Strategy& strategy, const BookChecks& checks) {
  FaultCounter counter("replies", checks);
  std::vector<Position> answered;
  for (const Sides side : each_of(strategy.sides())) {
    for (const Position& position : strategy.positions_met(side)) {
      if (strategy.move(position)) {
        answered.push_back(position);
      } else {
        counter.fail("the strategy has no move here", position);
      }
    }
  }
  counter.pass(answered.size());
  checks.on_result(counter.summary(
      fmt::format("each position that {} can meet has a move", describe(strategy.sides())),
      /*is_independent=*/true));
  return answered;
}

}  // namespace

void check_strategy(const Strategy& strategy, Solver& solver, const BookChecks& checks) {
  checks.on_result({.name = "integrity",
                    .passed = 1,
                    .remark = "the checksum is right",
                    .is_independent = true});
  std::vector<Position> positions = check_replies(strategy, checks);
  // The deepest first, whose proofs then serve those above.
  std::reverse(positions.begin(), positions.end());

  const bool weak = strategy.coverage().weak;
  FaultCounter counter("value", checks);
  for_each_job(
      solver, "solving each move", positions.size(), checks.resources.observer,
      [&](std::size_t index, const ThreadContext& context) {
        if (!checks.shard.takes(index)) return;
        const Position& position = positions[index];
        const int column = strategy.move(position).value();
        const int kept = -solver.score(position.after(column), {.weak = weak}, context);
        const int score = solver.score(
            position,
            {.weak = weak, .first_guess = kept, .known = weak ? Bounds{} : Bounds::at_least(kept)},
            context);
        if (const auto memory = checks.memory_for_proof) {
          auto refutation = certify(solver, position, score, weak, *memory, context);
          if (!refutation)
            refutation = certify(solver, position.after(column), -kept, weak, *memory, context);
          if (refutation)
            return counter.fail("the search is not proven right: " + *refutation, position);
        }
        if (kept == score) return counter.pass();
        counter.fail(fmt::format("its move scores {}, but the position scores {}", kept, score),
                     position, score, kept);
      });
  checks.on_result(counter.summary(
      fmt::format("each move keeps the {}, by a fresh search", weak ? "outcome" : "score"),
      checks.memory_for_proof.has_value()));
}

}  // namespace fourfold::core
