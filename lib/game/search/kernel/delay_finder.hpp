#pragma once

#include "game/search/kernel/delay.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// Looks for a plan by which the delay rule keeps a node's mover from its target, which is a win.
/// It claims what some line leaves no choice about, and guesses the rest, with a few second tries.
/// The rule itself has the last word, so nothing here can change a score.
template <class Shape>
class DelayFinder {
  using Word = typename Shape::Word;
  using Plan = DelayPlan<Word>;

 public:
  FOURFOLD_INLINE DelayFinder(const Shape& shape, const Node<Word>& node, int target)
      : shape_(shape),
        node_(node),
        rule_(shape, node),
        target_(target),
        empty_(~node.occupied & shape.cells()),
        playable_(shape.playable(node.occupied)),
        three_short_(playable_ & shape.on_pile(node.mover, 3) & empty_ >> 2),
        two_short_(playable_ & shape.on_pile(node.mover, 2) & empty_ >> 1) {}

  /// Vertical lines are left to the answers on top, so no plan may take those answers away.
  FOURFOLD_INLINE bool find() {
    const Word threats = node_.mover_threats & ~shape_.above(node_.waiter_threats);
    return extend(Plan{threats}, two_short_ << 2);
  }

  // Once a plan is found.
  int bound;
  Premises<Word> premises;
  Word claims;
  std::array<Word, Shape::kColumns / 2> pairs;
  int pair_count = 0;

 private:
  static constexpr int kSecondTries = 4;
  /// The odd run of cells that the rule may leave uncounted is seldom longer.
  static constexpr int kUncountedCells = 5;

  // NOLINTNEXTLINE(misc-no-recursion): each call takes a cell.
  bool extend(Plan plan, Word banned) {
    while (true) {
      const Word covered = shape_.from(plan.triggers());
      const int room = 2 * target_ - 1 + kUncountedCells - count_cells(covered);
      if (room < 0 || !is_empty(plan.claims & plan.triggers())) return false;
      const Lines<Word> lines = keep(
          shape_.lines_within(node_.mover | (empty_ & ~rule_.denied(plan))) & ~plan.paired_lines,
          Quad{0, ~0ULL, ~0ULL, ~0ULL});
      if (!any(lines)) return accept(plan);

      const Word options = (within_reach(covered, room) & ~plan.claims & ~plan.paired) << 1 &
                           empty_ & ~plan.claims & ~plan.triggers() & ~banned;
      const Word pairable = playable_ & ~plan.paired & ~plan.triggers() & ~two_short_;
      const Lines<Word> with_pair = lines & shape_.lines_touching_twice(pairable);
      const Word threats = node_.waiter_threats & options;
      const Lines<Word> needy = lines & ~with_pair & ~shape_.lines_touching(shape_.above(threats));
      const Lines<Word> with_option = shape_.lines_touching(options);
      if (any(needy & ~with_option)) return false;
      if (const Word forced =
              shape_.cells_of(needy & ~shape_.lines_touching_twice(options)) & options;
          !is_empty(forced)) {
        plan.claims = plan.claims | forced;
        continue;
      }

      Word guess = lowest(threats & ~rule_.denied(plan));
      if (is_empty(guess)) {
        const Lines<Word> only_pairs = with_pair & ~with_option;
        const bool pairs_first = any(only_pairs) || !any(needy);
        const Lines<Word> line = pairs_first ? first_line(any(only_pairs) ? only_pairs : with_pair)
                                             : tightest(needy, options);
        const Word cells = shape_.cells_of(line);
        if (pairs_first && extend_by_pair(plan, banned, cells & pairable)) return true;
        if (is_empty(cells & options) || second_tries_ < 0) return false;
        guess = cheapest(cells & options, covered);
      }
      if (extend({plan.claims | guess, plan.paired, plan.paired_lines}, banned)) return true;
      if (--second_tries_ < 0) return false;
      banned = banned | guess;
    }
  }

  // NOLINTNEXTLINE(misc-no-recursion)
  FOURFOLD_INLINE bool extend_by_pair(const Plan& plan, Word banned, Word cells) {
    for (; !is_empty(cells); cells = without_lowest(cells)) {
      for (Word others = without_lowest(cells); !is_empty(others);
           others = without_lowest(others)) {
        const Word pair = lowest(cells) | lowest(others);
        if (extend({plan.claims, plan.paired | pair,
                    plan.paired_lines | shape_.lines_touching_twice(pair)},
                   banned | (pair & three_short_) << 3)) {
          pairs[pair_count++] = pair;
          return true;
        }
        if (--second_tries_ < 0) return false;
      }
    }
    return false;
  }

  FOURFOLD_INLINE bool accept(const Plan& plan) {
    bound = rule_.bound(plan);
    if (bound >= target_) return false;
    claims = plan.claims;
    premises = rule_.premises(plan);
    return PremiseRules(shape_).hold(premises, node_.waiter(), node_.neutral);
  }

  /// The cells that can be triggers if at most `room` more cells may be covered.
  [[nodiscard]] FOURFOLD_INLINE Word within_reach(Word covered, int room) const {
    const int rows = std::clamp(room, 1, shape_.height());
    const Word open = empty_ & ~covered;
    return select(room == 0, covered, empty_ & ~(open & (open >> rows) & ~shape_.top_rows(rows)));
  }

  /// A line with two options if there is one, and among those a horizontal one.
  [[nodiscard]] FOURFOLD_INLINE Lines<Word> tightest(Lines<Word> lines, Word options) const {
    if (const Lines<Word> few = lines & ~shape_.lines_touching_thrice(options); any(few))
      lines = few;
    if (const Lines<Word> across = only(kAcross, lines); any(across)) lines = across;
    return first_line(lines);
  }

  /// The claim that covers the fewest new cells. Of equals it is the rightmost, which is on more of
  /// the lines that are left.
  [[nodiscard]] FOURFOLD_INLINE Word cheapest(Word cells, Word covered) const {
    Word reached = covered | (empty_ & ~(empty_ >> 1));
    while (is_empty(cells & reached << 1)) reached = reached | (reached >> 1 & empty_);
    for (cells = cells & reached << 1; !is_empty(without_lowest(cells));)
      cells = without_lowest(cells);
    return cells;
  }

  const Shape& shape_;
  const Node<Word>& node_;
  DelayRule<Shape> rule_;
  int target_;
  Word empty_;
  Word playable_;
  // Playable cells from which so many more stones would give the mover a vertical line.
  Word three_short_;
  Word two_short_;
  int second_tries_ = kSecondTries;
};

}  // namespace fourfold::core::FOURFOLD_ISA
