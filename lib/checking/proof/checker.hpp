#pragma once

// The checker. docs/proofs.md argues, function by function, why it accepts nothing false.

#include <cstddef>
#include <vector>

#include "checking/proof/claim.hpp"
#include "checking/proof/delay.hpp"
#include "checking/proof/earlier_steps.hpp"
#include "checking/proof/pairing.hpp"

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
        claim_(claim),
        side_(side),
        target_(claim.target(side)),
        strategy_(strategy),
        memory_(memory),
        earlier_(grid.cells.size()) {}

  /// Throws Refutation unless the side gets its target, or MemoryError if the steps do not fit.
  void run() {
    State<Set> now(grid_);
    if (const bool is_over = set_up(now); is_over) {
      const int score = now.win_score(-1);
      require((side_ == Side::kWaiter ? score : -score) >= target_,
              "the game ended with another score");
    } else if (side_ == Side::kMover) {
      provers_turn(now);
    } else {
      opponents_turn(now);
    }
  }

 private:
  /// Drops the claim's stones, and returns whether they hold a line.
  bool set_up(State<Set>& now) {
    const bool is_a_game = claim_.stones == stones_of_game(claim_.columns());
    bool is_over = false;
    Set in_every_line = grid_.cells;
    for (const auto& [column, owner] : claim_.stones) {
      require(!is_over || !is_a_game, "the game goes on after it is won");
      const int cell = landing_cell(now, column, "the position has an illegal move");
      for (const int line : now.lines_lacking_one(owner == side_) & grid_.touched_by[cell]) {
        require(owner == Side::kWaiter, "the side to move has a line already");
        in_every_line &= grid_.cells_of[line];
        is_over = true;
      }
      now.play(cell, owner == side_);
      game_.push_back(cell);
    }
    // The stones of a board may come in any order, but the last move is a top stone in every line.
    const Set filled = now.prover.once | now.opponent.once;
    bool has_last_move = false;
    for (const int cell : in_every_line)
      has_last_move = has_last_move || (grid_.above[cell] & grid_.cells & filled).empty();
    require(!is_over || has_last_move, "the game goes on after it is won");
    return is_over;
  }

  Set provers_turn(const State<Set>& now) {
    // The worst that can happen is a loss to the opponent's next stone.
    if (-now.win_score(1) >= target_) return {};
    require(now.empty_cells > 0, "the game ends in a draw");
    require(now.win_score(0) >= target_, "the win comes too late");
    if (const Set wins = now.winning_moves(true); !wins.empty()) {
      const int line = (now.prover.thrice & grid_.touched_by[wins.first()]).first();
      return grid_.cells_of[line] & now.prover.once;
    }
    const Set blocks = now.winning_moves(false);
    const int cell = !blocks.empty() ? blocks.first()
                                     : landing_cell(now, strategy_.move(now, earlier_),
                                                    "the strategy has no legal move");
    game_.push_back(cell);
    const Set premises = opponents_turn(now.after(cell, true));
    game_.pop_back();
    return premises - grid_.touched_by[cell];
  }

  Set opponents_turn(const State<Set>& now) {
    if (-now.win_score(0) >= target_) return {};
    require(now.empty_cells > 0, "the game ends in a draw");
    // No step is spent where the reply is the last that matters, or is forced.
    if (-now.win_score(2) >= target_ || !now.winning_moves(true).empty()) return all_replies(now);

    Step step = strategy_.step(now, earlier_);
    if (step.kind == Step::Kind::kForget) {
      earlier_.forget(step.number);
      step = strategy_.step(now, earlier_);
    }
    require(step.kind != Step::Kind::kForget && step.kind != Step::Kind::kNone &&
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
    Set premises;
    for (const int cell : now.playable) {
      game_.push_back(cell);
      const Set filled_lines = now.nearly_full_lines() & grid_.touched_by[cell];
      require((filled_lines - now.prover.once).empty(), "the opponent wins too soon");
      premises |= filled_lines | provers_turn(now.after(cell, false));
      game_.pop_back();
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
    require(kept != nullptr, "a step refers to one that is not finished");
    const Set premises = in_mirror ? grid_.mirrored(*kept) : *kept;
    require((premises - now.prover.once).empty(), "the premises of an earlier step do not hold");
    return premises;
  }

  Set pairing(const State<Set>& now, std::size_t number) {
    if (number == pairings_.size()) pairings_.push_back(upper_cells(strategy_.pairs()));
    require(number < pairings_.size(), "a step names a pairing that is not written out");
    const auto premises = premises_of_pairing(now, pairings_[number], target_);
    require(premises.has_value(), "a pairing does not hold");
    return *premises;
  }

  Set delay(const State<Set>& now) {
    const auto premises = premises_of_delay(now, strategy_.pairs(), target_);
    require(premises.has_value(), "a delay does not hold");
    return *premises;
  }

  [[nodiscard]] Set upper_cells(const std::vector<Pair>& pairs) const {
    Set uppers;
    Set paired;
    for (const auto& [lower, upper] : pairs) {
      require(lower >= 0 && upper == lower + 1 && upper < grid_.cells.size() &&
                  upper % grid_.height != 0,
              "the cells of a pair are not one on top of the other");
      require(!paired.has(lower) && !paired.has(upper), "a cell is in two pairs");
      paired.add(lower);
      paired.add(upper);
      uppers.add(upper);
    }
    return uppers;
  }

  int landing_cell(const State<Set>& now, int column, const char* otherwise) const {
    require(column >= 0 && column < grid_.width, otherwise);
    const Set cell = now.playable & grid_.columns[column];
    require(!cell.empty(), otherwise);
    return cell.first();
  }

  void require(bool holds, const char* otherwise) const {
    if (!holds) refute(otherwise);
  }
  [[noreturn]] void refute(const char* cause) const {
    std::vector<int> columns = game_;
    for (int& cell : columns) cell /= grid_.height;
    throw Refutation(cause, columns);
  }

  const Grid<Set>& grid_;
  const Claim& claim_;
  Side side_;
  int target_;
  Strategy<Set>& strategy_;
  std::size_t memory_;
  EarlierSteps<Set> earlier_;
  std::vector<Set> pairings_;  // The upper cells of each.
  std::vector<int> game_;      // The cells played so far.
};

}  // namespace fourfold::core::proof
