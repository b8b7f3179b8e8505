#include "verify/engine_check.hpp"

#include <fmt/core.h>

#include <map>

#include "notation/moves.hpp"
#include "verify/narrow.hpp"

namespace fourfold {
namespace {

/// The questions that one position leads to.
class Examination {
 public:
  Examination(Engine& engine, Solver& solver, bool weak, const ThreadContext& context)
      : engine_(engine),
        solver_(solver),
        board_(solver.options().board),
        weak_(weak),
        context_(context) {}

  Verdict run(const Moves& moves, std::optional<KnownScore> expected) {
    try {
      auto failure = check_score(moves, expected);
      if (!failure) failure = check_mirror(moves);
      if (!failure) failure = check_children(moves);
      if (!failure) return {};
      failure->witness = find_witness(moves);
      return *failure;
    } catch (const EngineFault& fault) {
      Verdict verdict = Verdict::failure(
          fault.kind, fmt::format("{}: {}the engine {}", fault.kind,
                                  last_asked_ == moves ? "" : "for " + text_of(last_asked_) + ", ",
                                  fault.what()));
      verdict.witness = witness_of(Position(board_, last_asked_), last_asked_);
      return verdict;
    }
  }

 private:
  std::optional<Verdict> check_score(const Moves& moves, std::optional<KnownScore> expected) {
    const int answer = theirs(moves);
    if (expected) {
      const bool outcomes = weak_ || expected->weak;
      const int value = outcomes ? outcome_of(expected->value) : expected->value;
      if (value != (outcomes ? outcome_of(answer) : answer)) {
        return Verdict::failure("score",
                                fmt::format("score: expected {}{}, engine {}, ours {}", value,
                                            outcomes ? " (weak)" : "", answer, ours(moves)));
      }
      if (outcomes == weak_) return std::nullopt;
    }
    const auto wrong = disagreement(moves);
    return wrong ? std::optional(Verdict::failure("score", "score: " + *wrong)) : std::nullopt;
  }

  std::optional<Verdict> check_mirror(const Moves& moves) {
    Moves image = moves;
    for (int& column : image) column = board_.width() - 1 - column;
    if (theirs(image) == theirs(moves)) return std::nullopt;
    return Verdict::failure("mirror", fmt::format("mirror: engine {}, but {} for {}", theirs(moves),
                                                  theirs(image), text_of(image)));
  }

  std::optional<Verdict> check_children(const Moves& moves) {
    const Position position(board_, moves);
    int best = std::numeric_limits<int>::min();
    for (const int column : position.legal_moves()) {
      Moves child = moves;
      child.push_back(column);
      // The protocol has no finished games, and for those our score is the rules'.
      best = std::max(best, -(position.after(column).is_over() ? ours(child) : theirs(child)));
    }
    if (best == theirs(moves)) return std::nullopt;
    return Verdict::failure(
        "children", fmt::format("children: engine {}, but its scores after each move give {}",
                                theirs(moves), best));
  }

  /// If the engine is at fault, and not the expected score, one of its answers differs from ours.
  Witness find_witness(const Moves& moves) {
    bool has_broken_down = false;
    const Disagreement while_it_works = [&](const Moves& game) -> std::optional<std::string> {
      try {
        if (!has_broken_down) return disagreement(game);
      } catch (const EngineFault&) {
        has_broken_down = true;
      }
      return std::nullopt;
    };
    for (const Moves& asked : std::vector(asked_)) {
      if (auto witness = narrow(board_, asked, while_it_works)) return *witness;
    }
    return witness_of(Position(board_, moves), moves);
  }

  std::optional<std::string> disagreement(const Moves& moves) {
    const int answer = theirs(moves);
    const int score = ours(moves);
    if (answer == score) return std::nullopt;
    return fmt::format("engine {}, ours {}", answer, score);
  }

  int theirs(const Moves& moves) {
    if (const auto known = answers_.find(moves); known != answers_.end()) return known->second;
    last_asked_ = moves;
    const int score = engine_.score(moves, context_.heartbeat);
    asked_.push_back(moves);
    return answers_[moves] = weak_ ? outcome_of(score) : score;
  }

  int ours(const Moves& moves) {
    return solver_.score(Position(board_, moves), {.weak = weak_}, context_);
  }

  [[nodiscard]] std::string text_of(const Moves& moves) const {
    return format_moves(moves, board_);
  }

  Engine& engine_;
  Solver& solver_;
  Board board_;
  bool weak_;
  const ThreadContext& context_;
  std::map<Moves, int> answers_;
  std::vector<Moves> asked_;  // The keys of `answers_`, in the order of asking.
  Moves last_asked_;
};

}  // namespace

EngineChecker::EngineChecker(const EngineOptions& engine, const SolverOptions& ours, bool weak)
    : solver_(ours), weak_(weak) {
  for (int thread = 0; thread < ours.threads; ++thread) engines_.emplace_back(engine, ours.board);
}

Verdict EngineChecker::check(const Record& record, const std::optional<Moves>& moves,
                             const ThreadContext& context) {
  if (!moves || record.position.is_over()) {
    return {.result = Verdict::Result::kSkipped,
            .message = moves ? "the game is over" : "no game is known that leads to it"};
  }
  return Examination(engines_[context.thread], solver_, weak_, context).run(*moves, record.known);
}

}  // namespace fourfold
