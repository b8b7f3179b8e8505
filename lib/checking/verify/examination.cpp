#include "checking/verify/examination.hpp"

#include <limits>
#include <map>

#include "checking/verify/narrow.hpp"
#include "game/notation/moves.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

KnownScore as_outcome(KnownScore score) { return {outcome_of(score.value), true}; }

/// Where either is only an outcome, no more is compared.
bool scores_match(KnownScore one, KnownScore other) {
  return one.weak || other.weak ? as_outcome(one) == as_outcome(other) : one == other;
}

/// The questions that one position leads to.
class Examination {
 public:
  Examination(Engine& engine, Solver& solver, const ThreadContext& context)
      : engine_(engine),
        options_(engine.options()),
        solver_(solver),
        board_(solver.options().board),
        context_(context) {}

  Examined run(const TestCase& test) {
    try {
      const bool passes =
          options_.gives_moves
              ? check_move(test.moves) && (options_.is_graded || check_move(mirrored(test.moves)))
              : check_score(test) && check_mirror(test.moves) && check_children(test.moves);
      if (!passes) find_culprit(test);
    } catch (const EngineFault& fault) {
      const std::string where = last_asked_ == test.moves ? "" : "for " + text(last_asked_) + ", ";
      fail(fault.kind, where + "the engine " + fault.what());
      result_.verdict.actual.reset();
      result_.verdict.traits = traits_of(Position(board_, last_asked_), std::nullopt);
      blame({last_asked_});
    }
    return result_;
  }

 private:
  bool check_score(const TestCase& test) {
    if (test.expected) {
      const KnownScore expected = options_.weak ? as_outcome(*test.expected) : *test.expected;
      result_.verdict.expected = expected.value;
      const KnownScore answer = theirs(test.moves);
      if (!compare(expected, answer)) {
        return fail("score", fmt::format("expected {}{}, engine {}, ours {}", expected.value,
                                         expected.weak ? " (weak)" : "", answer.value,
                                         ours(test.moves, options_.weak).value));
      }
      if (!expected.weak || answer.weak) return true;
    }
    const auto wrong = wrong_score(test.moves);
    compare(ours(test.moves, theirs(test.moves).weak), theirs(test.moves));
    return !wrong || fail("score", *wrong);
  }

  bool check_mirror(const Moves& moves) {
    const Moves image = mirrored(moves);
    if (scores_match(theirs(moves), theirs(image))) return true;
    compare(theirs(moves), theirs(image));
    return fail("mirror", fmt::format("engine {}, but {} for {}", theirs(moves).value,
                                      theirs(image).value, text(image)));
  }

  bool check_children(const Moves& moves) {
    const Position position(board_, moves);
    KnownScore best{std::numeric_limits<int>::min()};
    for (const int column : position.legal_moves()) {
      Moves child = moves;
      child.push_back(column);
      // The protocol has no finished games, and for those our score is the rules'.
      const KnownScore score =
          position.after(column).is_over() ? ours(child, options_.weak) : theirs(child);
      best = {std::max(best.value, -score.value), best.weak || score.weak};
    }
    if (scores_match(theirs(moves), best)) return true;
    compare(theirs(moves), best);
    return fail("children", fmt::format("engine {}, but its scores after each move give {}",
                                        theirs(moves).value, best.value));
  }

  bool check_move(const Moves& moves) {
    const GradedMove move = their_move(moves);
    const auto wrong = wrong_move(moves);
    result_.verdict.expected = move.best_score;
    result_.verdict.actual = move.score;
    if (options_.is_graded) result_.verdict.graded = move;
    return !wrong || fail("move", (moves == asked_[0] ? "" : "for " + text(moves) + ", ") + *wrong);
  }

  /// If the engine is at fault, and not the expected score, one of its answers differs from ours.
  void find_culprit(const TestCase& test) {
    bool has_broken_down = false;
    Traits& traits = result_.verdict.traits.set();
    const Disagreement while_it_works = [&](const Moves& game) -> std::optional<std::string> {
      try {
        if (!has_broken_down) {
          auto wrong = options_.gives_moves ? wrong_move(game) : wrong_score(game);
          if (wrong) result_.culprit = {game};
          if (wrong) traits &= traits_of_answer(game);
          return wrong;
        }
      } catch (const EngineFault&) {
        has_broken_down = true;
      }
      return std::nullopt;
    };
    for (const Moves& asked : std::vector(asked_)) {
      auto& witness = result_.verdict.witness = narrow(board_, asked, while_it_works);
      if (!witness) continue;
      GradedMove right{witness->position, 0, ours(result_.culprit.moves, options_.weak).value};
      find_best_column(solver_, right, options_.weak, context_);
      witness->right_column = right.best_column;
      if (!options_.weak) traits |= traits_of_ending(solver_, witness->position, context_);
      return;
    }
    traits.reset();
    blame(test);
  }

  Traits traits_of_answer(const Moves& moves) {
    const Position position(board_, moves);
    if (options_.gives_moves) return traits_of(position, their_move(moves).best_score);
    const auto [given, weak] = theirs(moves);
    const int right = ours(moves, weak).value;
    return traits_of(position, right) | traits_of_error(right, given, weak);
  }

  std::optional<std::string> wrong_score(const Moves& moves) {
    const KnownScore answer = theirs(moves);
    const KnownScore score = ours(moves, answer.weak);
    if (answer == score) return std::nullopt;
    return fmt::format("engine {}, ours {}", answer.value, score.value);
  }

  std::optional<std::string> wrong_move(const Moves& moves) {
    if (!is_legal(Position(board_, moves), their_column(moves)))
      return fmt::format("engine plays {}, which is no legal move", theirs(moves).value);
    if (options_.is_graded) return std::nullopt;
    GradedMove move = their_move(moves);
    if (move.score == move.best_score) return std::nullopt;
    find_best_column(solver_, move, options_.weak, context_);
    return fmt::format("engine plays {}, which scores {}, but column {} scores {}",
                       theirs(moves).value, move.score.value(), move.best_column.value() + 1,
                       move.best_score);
  }

  int their_column(const Moves& moves) {
    const KnownScore answer = theirs(moves);
    return answer.weak ? -1 : answer.value - 1;
  }

  const GradedMove& their_move(const Moves& moves) {
    if (!graded_.contains(moves)) {
      graded_.emplace(moves, grade_move(solver_, Position(board_, moves), their_column(moves),
                                        options_.weak, context_));
    }
    return graded_.at(moves);
  }

  KnownScore theirs(const Moves& moves) {
    if (const auto known = answers_.find(moves); known != answers_.end()) return known->second;
    last_asked_ = moves;
    const Stopwatch watch;
    const KnownScore answer = engine_.ask(moves, context_.heartbeat);
    if (asked_.empty()) result_.verdict.seconds = watch.seconds();
    asked_.push_back(moves);
    return answers_[moves] = options_.weak && !options_.gives_moves ? as_outcome(answer) : answer;
  }

  KnownScore ours(const Moves& moves, bool weak) {
    return {solver_.score(Position(board_, moves), {.weak = weak}, context_), weak};
  }

  /// Also puts the two in the verdict.
  bool compare(KnownScore expected, KnownScore actual) {
    result_.verdict.expected = expected.value;
    result_.verdict.actual = actual.value;
    return scores_match(expected, actual);
  }

  /// Returns false, for the check that has failed.
  bool fail(const std::string& kind, const std::string& message) {
    result_.verdict.result = Verdict::Result::kFailed;
    result_.verdict.kind = kind;
    result_.verdict.message = kind + ": " + message;
    result_.verdict.engine_output = engine_.other_lines();
    return false;
  }

  void blame(const TestCase& culprit) {
    result_.culprit = culprit;
    result_.verdict.witness = witness_of(Position(board_, culprit.moves), culprit.moves);
    result_.verdict.witness->expected = culprit.expected;
  }

  [[nodiscard]] Moves mirrored(Moves moves) const {
    for (int& column : moves) column = board_.width() - 1 - column;
    return moves;
  }

  [[nodiscard]] std::string text(const Moves& moves) const { return format_moves(moves, board_); }

  Engine& engine_;
  const EngineOptions& options_;
  Solver& solver_;
  Board board_;
  const ThreadContext& context_;
  std::map<Moves, KnownScore> answers_;
  std::map<Moves, GradedMove> graded_;
  std::vector<Moves> asked_;  // The keys of `answers_`, in the order of asking.
  Moves last_asked_;
  Examined result_;
};

}  // namespace

Examined examine(Engine& engine, Solver& solver, const TestCase& test,
                 const ThreadContext& context) {
  return Examination(engine, solver, context).run(test);
}

}  // namespace fourfold::core
