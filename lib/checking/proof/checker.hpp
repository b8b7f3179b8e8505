#pragma once

// The checker. docs/proofs.md argues, function by function, why it accepts nothing false.

#include <cstddef>
#include <vector>

#include "checking/proof/delay.hpp"
#include "checking/proof/earlier_steps.hpp"
#include "checking/proof/pairing.hpp"
#include "checking/proof/playout.hpp"

namespace fourfold::core::proof {

/// Makes one side's choices, in the order in which the checker asks. Nothing that it says is
/// trusted, and it can change nothing that it is shown.
template <class Set>
class Strategy {
 public:
  virtual ~Strategy() = default;

  /// The column that the prover plays.
  virtual int move(const State<Set>& now, const EarlierSteps<Set>& earlier) = 0;
  virtual Step step(const State<Set>& now, const EarlierSteps<Set>& earlier) = 0;
  /// The pairs of the new pairing, or of the delay, that the last step has named.
  virtual std::vector<Pair> pairs() = 0;
  /// Told of each step that is found to hold.
  virtual void accepted(const State<Set>& /*now*/, const Set& /*premises*/) {}
};

/// Plays one side's strategy against every defence.
///
/// Each turn returns its *premises*: cells and lines, all of which the prover's stones touch. The
/// prover reaches its target in every unfinished position that has the same column heights and in
/// which its stones touch them all.
template <class Set>
class Checker {
 public:
  Checker(const Grid<Set>& grid, const Claim& claim, Side side, Strategy<Set>& strategy,
          std::size_t memory)
      : grid_(grid),
        game_(grid, claim, side),
        strategy_(strategy),
        memory_(memory),
        earlier_(grid.cells.size()) {}

  /// Throws Refutation unless the side gets its target, or MemoryError if the steps do not fit.
  void run() {
    if (const auto now = game_.start())
      game_.prover_begins() ? provers_turn(*now) : opponents_turn(*now);
  }

 private:
  Set provers_turn(const State<Set>& now) {
    if (game_.is_time_up(now, true)) return {};
    if (const Set wins = now.winning_moves(true); !wins.empty()) {
      const int line = (now.lines_lacking(1, true) & grid_.touched_by[wins.first()]).first();
      return grid_.cells_of[line] & now.prover.once;
    }
    const Set blocks = now.winning_moves(false);
    const int cell =
        !blocks.empty() ? blocks.first() : game_.landing_cell(now, strategy_.move(now, earlier_));
    game_.cells.push_back(cell);
    const Set premises = opponents_turn(now.after(cell, true));
    game_.cells.pop_back();
    return premises - grid_.touched_by[cell];
  }

  Set opponents_turn(const State<Set>& now) {
    if (game_.is_time_up(now, false)) return {};
    // No step is spent where the reply is the last that matters, or is forced.
    if (-now.win_score(2) >= game_.target() || !now.winning_moves(true).empty())
      return all_replies(now);

    Step step = strategy_.step(now, earlier_);
    if (step.kind == Step::Kind::kForget) {
      earlier_.forget(step.number);
      step = strategy_.step(now, earlier_);
    }
    game_.require(step.kind != Step::Kind::kForget && step.kind != Step::Kind::kNone &&
                      step.number < Step::kNumbers,
                  "the strategy has no valid step");
    const Set premises = step.kind == Step::Kind::kAllReplies ? keep(now, all_replies(now))
                         : step.kind == Step::Kind::kPairing  ? pairing(now, step.number)
                         : step.kind == Step::Kind::kDelay    ? keep(now, delay(now))
                                                              : reuse(now, step);
    strategy_.accepted(now, premises);
    return premises;
  }

  Set all_replies(const State<Set>& now) {
    const Set nearly_full_lines = now.nearly_full_lines();
    Set premises;
    for (const int cell : now.playable) {
      game_.cells.push_back(cell);
      const Set filled_lines = nearly_full_lines & grid_.touched_by[cell];
      game_.require((filled_lines - now.prover.once).empty(), "the opponent wins too soon");
      premises |= filled_lines | provers_turn(now.after(cell, false));
      game_.cells.pop_back();
    }
    return premises;
  }

  Set keep(const State<Set>& now, const Set& premises) {
    earlier_.add(now.empty_cells, now.playable, premises);
    if (earlier_.bytes() > memory_)
      throw MemoryError("the proof's steps do not fit in the memory limit", kProofNeedsMemory);
    return premises;
  }

  Set reuse(const State<Set>& now, Step step) {
    const bool in_mirror = step.kind == Step::Kind::kMirrored;
    const Set* kept = earlier_.use(
        now.empty_cells, in_mirror ? grid_.mirrored(now.playable) : now.playable, step.number);
    game_.require(kept != nullptr, "a step refers to one that is not finished");
    const Set premises = in_mirror ? grid_.mirrored(*kept) : *kept;
    game_.require((premises - now.prover.once).empty(),
                  "the premises of an earlier step do not hold");
    return premises;
  }

  Set pairing(const State<Set>& now, std::size_t number) {
    if (number == pairings_.size()) pairings_.push_back(upper_cells(strategy_.pairs()));
    game_.require(number < pairings_.size(), "a step names a pairing that is not written out");
    const auto premises = premises_of_pairing(now, pairings_[number], game_.target());
    game_.require(premises.has_value(), "a pairing does not hold");
    return *premises;
  }

  Set delay(const State<Set>& now) {
    const auto premises = premises_of_delay(now, strategy_.pairs(), game_.target());
    game_.require(premises.has_value(), "a delay does not hold");
    return *premises;
  }

  [[nodiscard]] Set upper_cells(const std::vector<Pair>& pairs) const {
    Set uppers;
    Set paired;
    for (const auto& [lower, upper] : pairs) {
      game_.require(lower >= 0 && upper == lower + 1 && upper < grid_.cells.size() &&
                        upper % grid_.height != 0,
                    "the cells of a pair are not one on top of the other");
      game_.require(!paired.has(lower) && !paired.has(upper), "a cell is in two pairs");
      paired.add(lower);
      paired.add(upper);
      uppers.add(upper);
    }
    return uppers;
  }

  const Grid<Set>& grid_;
  Playout<Set> game_;
  Strategy<Set>& strategy_;
  std::size_t memory_;
  EarlierSteps<Set> earlier_;
  std::vector<Set> pairings_;  // The upper cells of each.
};

}  // namespace fourfold::core::proof
