#pragma once

#include <array>
#include <functional>

#include "checking/proof/format.hpp"
#include "checking/verify/step_finder.hpp"
#include "game/search/solver.hpp"

namespace fourfold::core::proof {

/// Makes up a strategy while the checker plays it. Any move that keeps the target would do, but
/// they differ greatly in how much they leave to prove. So it takes one that a pairing, an
/// earlier step or a delay settles, and otherwise the one that the solver confirms with least work.
template <class Set>
class StrategyFinder : public Strategy<Set> {
 public:
  /// `memory` is for the checker's earlier steps. `record` is given each choice, as a file holds
  /// it.
  StrategyFinder(const Grid<Set>& grid, int target, Solver& solver, std::size_t memory,
                 const ThreadContext& context, std::function<void(unsigned choice)> record)
      : grid_(grid),
        target_(target),
        solver_(solver),
        memory_(memory),
        context_(context),
        record_(std::move(record)),
        steps_(grid, target) {}

  /// -1 if no move keeps the target.
  int move(const State<Set>& now, const EarlierSteps<Set>& earlier) override {
    int cell = settling_move(now, earlier, 0);
    if (cell == kNoCell) cell = confirmed_move(now, options_[0]);
    if (cell == kNoCell) return -1;
    record_(cell / grid_.height);
    return cell / grid_.height;
  }

  Step step(const State<Set>& now, const EarlierSteps<Set>& earlier) override {
    const Step step = find_step(now, earlier);
    record_(encode_step(step));
    return step;
  }

  std::vector<Pair> pairs() override {
    record_(pairs_.size());
    for (const auto& [lower, upper] : pairs_) {
      record_(lower);
      record_(upper);
    }
    return pairs_;
  }

 private:
  static constexpr int kNoCell = -1;
  static constexpr int kMostThreatsInARow = 3;
  static constexpr std::uint64_t kFirstNodeBudget = 64;
  static constexpr int kHistoryLimit = 1024;

  /// Where a move has led, once the forced replies have been played.
  enum class Then { kReached, kMissed, kOpponentChooses, kProverChooses };

  struct Option {
    int cell;
    State<Set> state;
    Then then;
    int promise = 0;
  };

  Step find_step(const State<Set>& now, const EarlierSteps<Set>& earlier) {
    if (earlier.bytes() > memory_) return {Step::Kind::kForget, level_to_forget(earlier)};
    if (const Set* uppers = steps_.pairing(now)) return {Step::Kind::kPairing, number_of(uppers)};
    if (const auto age = steps_.reuse(now, earlier)) return {Step::Kind::kReuse, *age};
    if (const auto age = steps_.mirrored(now, earlier)) return {Step::Kind::kMirrored, *age};
    auto plan = delay_plan(now);
    if (plan) pairs_ = std::move(*plan);
    return {plan ? Step::Kind::kDelay : Step::Kind::kAllReplies};
  }

  /// Plays on, from the opponent's turn, for as long as the checker would ask nothing.
  Then play_forced(State<Set>& now) const {
    while (-now.win_score(0) < target_) {
      if (now.empty_cells == 0 || now.win_score(1) < target_ || !now.winning_moves(false).empty())
        return Then::kMissed;
      if (-now.win_score(2) >= target_) break;
      const Set threats = now.winning_moves(true);
      if (threats.empty()) return Then::kOpponentChooses;
      now.play(threats.first(), false);
      if (!now.winning_moves(true).empty()) break;
      const Set blocks = now.winning_moves(false);
      if (blocks.empty()) return Then::kProverChooses;
      now.play(blocks.first(), true);
    }
    return Then::kReached;
  }

  /// A move after which no new position needs all its replies. If there is none, the moves that
  /// are left to try are in `options_[depth]`.
  int settling_move(const State<Set>& now, const EarlierSteps<Set>& earlier, int depth) {
    std::vector<Option>& options = options_[depth];
    options.clear();
    for (const int cell : now.playable) {
      Option option{cell, now.after(cell, true)};
      option.then = play_forced(option.state);
      if (option.then == Then::kReached) return cell;
      if (option.then == Then::kOpponentChooses && steps_.pairing(option.state) != nullptr)
        return cell;
      if (option.then != Then::kMissed) options.push_back(option);
    }
    if (const int cell = move_to_earlier_step(options, earlier); cell != kNoCell) return cell;
    for (const Option& option : options) {
      if (option.then == Then::kOpponentChooses && delay_plan(option.state)) return option.cell;
    }
    for (const Option& option : options) {
      if (option.then == Then::kProverChooses && depth < kMostThreatsInARow &&
          settling_move(option.state, earlier, depth + 1) != kNoCell) {
        return option.cell;
      }
    }
    return kNoCell;
  }

  [[nodiscard]] std::optional<std::vector<Pair>> delay_plan(const State<Set>& now) const {
    if (target_ > 0 || !now.winning_moves(false).empty()) return std::nullopt;
    return find_delay_plan(position_of(now, false), 1 - target_);
  }

  /// The youngest step is preferred: using the same few again keeps the premises above them few.
  [[nodiscard]] int move_to_earlier_step(const std::vector<Option>& options,
                                         const EarlierSteps<Set>& earlier) const {
    int best = kNoCell;
    unsigned best_age = Step::kNumbers;
    for (const Option& option : options) {
      if (option.then != Then::kOpponentChooses || best_age == 0) continue;
      if (const auto age = steps_.reuse(option.state, earlier); age && *age < best_age) {
        best = option.cell;
        best_age = *age;
      }
    }
    for (const Option& option : options) {
      if (best == kNoCell && option.then == Then::kOpponentChooses &&
          steps_.mirrored(option.state, earlier)) {
        best = option.cell;
      }
    }
    return best;
  }

  /// Each move gets a small budget, and then ever larger ones. That finds the move which the solver
  /// has itself just used, or else one with a short proof.
  int confirmed_move(const State<Set>& now, std::vector<Option>& options) {
    for (Option& option : options) option.promise = promise_of(now, option);
    std::ranges::sort(options, {},
                      [](const Option& it) { return std::pair(-it.promise, it.cell); });
    Set failed;
    for (std::uint64_t nodes = kFirstNodeBudget; !options.empty(); nodes *= 4) {
      for (auto option = options.begin(); option != options.end();) {
        const std::optional<bool> works = options.size() == 1 ? true : ask_solver(*option, nodes);
        if (!works) {
          ++option;
        } else if (*works) {
          learn(option->cell, failed);
          return option->cell;
        } else {
          failed.add(option->cell);
          option = options.erase(option);
        }
      }
    }
    return kNoCell;
  }

  /// Whether the move keeps the target; nothing if that takes more nodes to find out.
  std::optional<bool> ask_solver(const Option& option, std::uint64_t nodes) {
    const bool prover_moves = option.then == Then::kProverChooses;
    const Position position = position_of(option.state, prover_moves);
    const int target = prover_moves ? target_ : 1 - target_;
    Budget budget{.nodes = nodes};
    const Bounds known = solver_.test(position, target, budget, context_);
    if (!known.decides(target)) return std::nullopt;
    return (known.lower >= target) == prover_moves;
  }

  /// A rough copy of the search's move order, so that the first question mostly meets its cache.
  [[nodiscard]] int promise_of(const State<Set>& now, const Option& option) const {
    const State<Set>& next = option.state;
    const Set threats = next.threats(true);
    Set above_threats;
    for (const int threat : threats) above_threats |= grid_.above[threat];
    const int by_initiative = option.then == Then::kProverChooses
                                  ? 1200
                                  : 450 * (now.playable.size() - next.playable.size());
    const int by_threats = 500 * threats.size() + 140 * (above_threats & grid_.cells).size();
    const int by_lines = 170 * next.lines_lacking(2, true).size() -
                         70 * next.lines_lacking(2, false).size() +
                         80 * (next.prover.once & grid_.lines).size();
    const int by_cell =
        60 * grid_.touched_by[option.cell].size() + (steps_.follow_up().has(option.cell) ? 150 : 0);
    return by_initiative + by_threats + by_lines + by_cell + history_[option.cell];
  }

  void learn(int good_cell, const Set& failed) {
    for (const int cell : failed) {
      history_[cell] += (-kHistoryLimit - history_[cell]) / 32;
      history_[good_cell] += (kHistoryLimit - history_[good_cell]) / 32;
    }
  }

  /// The fullest positions are the cheapest to prove again. Half of the memory is left in use.
  [[nodiscard]] unsigned level_to_forget(const EarlierSteps<Set>& earlier) const {
    int level = 0;
    for (std::size_t kept = earlier.bytes() - earlier.bytes(0); kept > memory_ / 2;)
      kept -= earlier.bytes(++level);
    return level;
  }

  unsigned number_of(const Set* uppers) {
    const unsigned number = std::ranges::find(named_pairings_, uppers) - named_pairings_.begin();
    if (number < named_pairings_.size()) return number;
    named_pairings_.push_back(uppers);
    pairs_.clear();
    for (const int upper : *uppers) pairs_.push_back({upper - 1, upper});
    return number;
  }

  [[nodiscard]] Position position_of(const State<Set>& now, bool prover_moves) const {
    const Bits prover = bits_of(now.prover);
    const Bits opponent = bits_of(now.opponent);
    return {solver_.options().board, prover_moves ? prover : opponent, prover | opponent};
  }

  [[nodiscard]] Bits bits_of(const Stones<Set>& stones) const {
    const Board board = solver_.options().board;
    Bits bits = 0;
    for (const int cell : stones.once& grid_.cells)
      bits |= board.cell(cell / grid_.height, cell % grid_.height);
    return bits;
  }

  const Grid<Set>& grid_;
  int target_;
  Solver& solver_;
  std::size_t memory_;
  const ThreadContext& context_;
  std::function<void(unsigned choice)> record_;
  StepFinder<Set> steps_;
  std::vector<const Set*> named_pairings_;
  std::vector<Pair> pairs_;  // Of the last step.
  std::array<std::vector<Option>, kMostThreatsInARow + 1> options_;
  std::array<int, Board::kMaxBits> history_{};  // By cell: how well it has worked lately.
};

}  // namespace fourfold::core::proof
