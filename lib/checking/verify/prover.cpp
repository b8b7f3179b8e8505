#include "checking/verify/prover.hpp"

#include <atomic>

#include "checking/verify/strategy_finder.hpp"
#include "game/connect4/history.hpp"
#include "game/notation/outcome.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

using proof::Side;
using ChoiceSink = std::function<void(unsigned choice)>;

constexpr std::uint64_t kChoicesPerHeartbeat = 256;

/// Throws Refutation.
void prove_side(Solver& solver, const proof::Claim& claim, Side side, std::size_t memory,
                const ThreadContext& context, const ChoiceSink& sink) {
  std::uint64_t choices = 0;
  const auto record = [&](unsigned choice) {
    if (++choices % kChoicesPerHeartbeat == 0) context.heartbeat();
    sink(choice);
  };
  proof::with_grid(claim.variant, [&]<class Set>(const proof::Grid<Set>& grid) {
    proof::StrategyFinder<Set> finder(grid, claim.target(side), solver, memory, context, record);
    // The finder keeps to the memory, by having steps forgotten.
    proof::Checker<Set>(grid, claim, side, finder, SIZE_MAX).run();
  });
}

proof::Claim claim_of(const Position& position, int score, bool weak) {
  const Board board = position.board();
  // A winning stone comes last, in case the sides should happen to take turns in the list.
  for (int column = 0; column < board.width() && board.has_line(position.waiter()); ++column) {
    const auto before = before_move(position, column);
    if (!before) continue;
    proof::Claim claim = claim_of(*before, score, weak);
    for (auto& [place, owner] : claim.stones)
      owner = owner == Side::kMover ? Side::kWaiter : Side::kMover;
    claim.stones.push_back({column, Side::kWaiter});
    return claim;
  }
  proof::Claim claim{{board.width(), board.height(), board.line_length()}, {}, score, weak};
  for (int column = 0; column < board.width(); ++column) {
    for (int row = 0; (position.occupied() & board.cell(column, row)) != 0; ++row) {
      const bool is_movers = (position.mover() & board.cell(column, row)) != 0;
      claim.stones.push_back({column, is_movers ? Side::kMover : Side::kWaiter});
    }
  }
  return claim;
}

}  // namespace

Position position_of(const proof::Claim& claim) {
  Position dropped(Board(claim.variant.width, claim.variant.height, claim.variant.line_length));
  Bits mover = 0;
  for (const auto& [column, owner] : claim.stones) {
    const Bits before = dropped.occupied();
    dropped.play(column);
    if (owner == Side::kMover) mover |= dropped.occupied() ^ before;
  }
  return {dropped.board(), mover, dropped.occupied()};
}

proof::Judgement prove(Solver& solver, const Position& position, const std::optional<Moves>& moves,
                       const ProofOptions& options, const ProofWriter::Sink& sink) {
  proof::Judgement judgement;
  proof::Claim& claim = judgement.claim;
  for_each_job(solver, "solving", 1, options.observer,
               [&](std::size_t /*job*/, const ThreadContext& context) {
                 const int score = solver.score(position, {.weak = options.weak}, context);
                 claim = claim_of(position, score, options.weak);
               });
  if (moves) claim.stones = proof::stones_of_game(*moves);

  ProofWriter writer(claim, sink);
  std::atomic<std::uint64_t> done = 0;
  const std::size_t memory = options.memory / std::min(solver.options().threads, 2);
  const auto make_strategy = [&](std::size_t job, const ThreadContext& context) {
    const auto side = static_cast<Side>(job);
    std::uint64_t choices = 0;
    prove_side(solver, claim, side, memory, context, [&](unsigned choice) {
      if (++choices > options.most_choices) {
        throw InputError(
            fmt::format("the proof would be too large: a strategy needs more than the limit of {} "
                        "choices",
                        options.most_choices),
            kProofTooLarge);
      }
      if (choices % kChoicesPerHeartbeat == 0) done += kChoicesPerHeartbeat;
      writer.add(side, choice);
    });
    judgement.choices[side] = choices;
  };
  const Observer show_choices = [&](const Progress& jobs) { options.observer({jobs.stage, done}); };
  // A proof can take hours, so its progress tells what the search has found.
  const std::string stage = claim.weak ? fmt::format("proving a {}", outcome_name(claim.score))
                                       : fmt::format("proving a score of {}", claim.score);
  try {
    for_each_job(solver, stage, 2, show_choices, make_strategy);
    writer.finish();
  } catch (const proof::Refutation& refutation) {
    judgement.refutation = refutation;
  }
  return judgement;
}

std::optional<std::string> certify(Solver& solver, const Position& position, int score, bool weak,
                                   std::size_t memory, const ThreadContext& context) {
  const proof::Claim claim = claim_of(position, score, weak);
  try {
    for (const Side side : {Side::kMover, Side::kWaiter})
      prove_side(solver, claim, side, memory, context, [](unsigned /*choice*/) {});
  } catch (const proof::Refutation& refutation) {
    return refutation.what();
  }
  return std::nullopt;
}

}  // namespace fourfold::core
