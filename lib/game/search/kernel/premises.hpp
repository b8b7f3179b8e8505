#pragma once

#include "game/search/kernel/children.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// What a proof relies on. A proof is a strategy by which one player, the *prover*, gets at least
/// some score. It mostly depends on few of the stones, and then it holds for many positions.
///
/// Take another unfinished position with the same column heights, so that the same moves are legal.
/// The strategy gets as much there if the opponent completes no line against it, and if the lines
/// with which it wins are still the prover's. So it is enough that
///
///  - each line whose empty cells the opponent can take against the strategy holds a stone of
///    the prover, or a neutral one;
///  - the prover has the stones of the lines that the strategy completes.
///
/// A line that the prover completes by accident only ends the game sooner. Premises may ask for
/// more than is needed, never for less.
template <class Word>
struct Premises {
  Lines<Word> blocked_lines;
  Word own_stones;

  FOURFOLD_INLINE void add(const Premises& other) {
    blocked_lines = blocked_lines | other.blocked_lines;
    own_stones = own_stones | other.own_stones;
  }
};

/// Works out premises, from the leaves of a proof to its root.
template <class Shape>
class PremiseRules {
  using Word = typename Shape::Word;

 public:
  explicit PremiseRules(const Shape& shape) : shape_(shape) {}

  [[nodiscard]] FOURFOLD_INLINE bool hold(const Premises<Word>& premises, Word prover,
                                          Word neutral) const {
    return !any((premises.blocked_lines & ~shape_.lines_touching(prover | neutral)) |
                (premises.own_stones & ~prover));
  }

  /// Cuts premises down to a position in which the proof is known to hold. Stones played later are
  /// the strategy's own doing, and a line that is open to the opponent here did not beat it.
  ///
  /// Then it says the same in fewer words. The opponent has no full line in an unfinished position.
  /// A line with just one stone is blocked if that stone is the prover's, and a line through one of
  /// `own_stones` is blocked anyway.
  [[nodiscard]] FOURFOLD_INLINE Premises<Word> restricted(const Premises<Word>& premises,
                                                          Word prover, Word occupied,
                                                          Word neutral) const {
    const Lines<Word> lines = premises.blocked_lines & shape_.lines_touching(prover | neutral) &
                              ~shape_.lines_within(occupied);
    const Word lone_stones = shape_.cells_of(lines & ~shape_.lines_touching_twice(occupied));
    const Word own_stones = (premises.own_stones | lone_stones) & prover;
    return {lines & ~shape_.lines_touching(own_stones), own_stones};
  }

  /// For a proof whose premises were not kept: it may rely on anything.
  [[nodiscard]] FOURFOLD_INLINE Premises<Word> of_everything(Word prover) const {
    return {shape_.lines_touching(prover), prover};
  }

  /// For looking only at the safe moves of the prover's opponent: it cannot win at once, and its
  /// other moves lose to the prover's threats.
  [[nodiscard]] FOURFOLD_INLINE Premises<Word> of_safe_moves(Word prover, Word occupied,
                                                             Word prover_threats) const {
    const Word playable = shape_.playable(occupied);
    const Word urgent = prover_threats & playable;
    // Two playable threats win whatever the reply. One leaves a single reply, which loses only to a
    // threat right above it.
    const Word second = lowest(without_lowest(urgent));
    const Word over_replies = prover_threats & (select(is_empty(urgent), playable, urgent) << 1);
    return {shape_.lines_about_to_fill(occupied),
            stones_behind(lowest(urgent) | select(is_empty(second), over_replies, second), prover)};
  }

  /// Cells that are enough to make these threats. A threat may complete several lines, and one is
  /// enough.
  [[nodiscard]] FOURFOLD_INLINE Word stones_behind(Word threats, Word prover) const {
    Word cells{};
    for (; !is_empty(threats); threats = without_lowest(threats))
      cells = cells | shape_.cells_of(first_line(shape_.lines_within(prover | lowest(threats))));
    return cells;
  }

  /// For the rule by which `Children` gave the prover at least `score` in a settled position.
  [[nodiscard]] FOURFOLD_INLINE Premises<Word> of_rule(const Node<Word>& node, bool prover_moves,
                                                       int score) const {
    const int empties = shape_.cell_count() - node.stones;
    if (prover_moves) {
      // The prover only claims to outlast the opponent's next stone, by any safe move it has.
      if (is_empty(node.moves)) return Premises<Word>{};
      const Word move = lowest(node.moves);
      return {shape_.lines_about_to_fill(node.occupied | move) & ~shape_.lines_touching(move), {}};
    }
    if (is_empty(node.moves))
      return of_safe_moves(node.waiter(), node.occupied, node.waiter_threats);
    if (score == -((empties - 1) / 2)) return {shape_.lines_about_to_fill(node.occupied), {}};
    const auto plan = plan_follow_up(shape_, node);
    return {shape_.lines_within(node.occupied | plan.mover_cells) &
                ~shape_.horizontal_lines(plan.undercut_starts),
            shape_.cells_of(shape_.lines_within(plan.waiter_cells))};
  }

  /// Carries the premises of a settled child back to the parent, over `move` and the forced
  /// replies. A prover's stone blocks the lines through it for the rest of the way.
  [[nodiscard]] FOURFOLD_INLINE Premises<Word> before_move(const Node<Word>& parent, Word move,
                                                           int child_stones, bool prover_moves,
                                                           const Premises<Word>& of_child) const {
    Premises<Word> premises{};
    Word played_by_prover = select(prover_moves, move, Word{});
    Word waiter = parent.mover | move;
    Word occupied = parent.occupied | move;
    bool prover_waits = prover_moves;
    for (int stones = parent.stones + 1; stones < child_stones; ++stones) {
      const Word threats = shape_.threats(waiter, occupied);
      const Word forced = shape_.safe_moves(occupied, threats);
      if (prover_waits) {
        premises.add(unless_blocked(of_safe_moves(waiter, occupied, threats), played_by_prover));
      } else {
        played_by_prover = played_by_prover | forced;
      }
      occupied = occupied | forced;
      waiter = waiter ^ occupied ^ parent.neutral;
      prover_waits = !prover_waits;
    }
    premises.add(unless_blocked(of_child, played_by_prover));
    return premises;
  }

  /// Carries the premises of a frozen game back to the real one, where the opponent's stones in the
  /// frozen columns are still to come, and may fill lines.
  [[nodiscard]] FOURFOLD_INLINE Premises<Word> before_freezing(const Node<Word>& node,
                                                               const Node<Word>& frozen,
                                                               Premises<Word> premises) const {
    premises.add({shape_.lines_within(frozen.occupied), {}});
    return unless_blocked(premises, frozen.neutral ^ node.neutral);
  }

 private:
  [[nodiscard]] FOURFOLD_INLINE Premises<Word> unless_blocked(const Premises<Word>& premises,
                                                              Word new_stones) const {
    return {premises.blocked_lines & ~shape_.lines_touching(new_stones), premises.own_stones};
  }

  const Shape& shape_;
};

/// The same, but the search calls the longest rules instead of having a copy at each use. Where the
/// length of a line is not fixed, those copies would take long to compile.
template <class Shape>
struct CalledPremiseRules : PremiseRules<Shape> {
  using PremiseRules<Shape>::PremiseRules;

  [[gnu::noinline]] auto of_rule(const auto&... arguments) const {
    return PremiseRules<Shape>::of_rule(arguments...);
  }
  [[gnu::noinline]] auto before_move(const auto&... arguments) const {
    return PremiseRules<Shape>::before_move(arguments...);
  }
};

}  // namespace fourfold::core::FOURFOLD_ISA
