#include "solving/answer.hpp"

#include "game/play/best_move.hpp"
#include "game/search/estimate.hpp"

namespace fourfold::core {
namespace {

class Answering {
 public:
  Answering(Solver& solver, const Question& question, const ThreadContext& context)
      : solver_(solver),
        question_(question),
        context_(context),
        budget_{question.seconds, question.nodes} {}

  Answer answer(const Position& position) {
    Answer result;
    const bool needs_estimates = is_cut_off(position, question_.max_depth);
    if (!position.is_over() && (question_.wants_moves || (needs_estimates && wants_choice()))) {
      value_moves(position, result);
    } else {
      result.value = value_of(position, question_.query, question_.max_depth);
      if (question_.wants_moves) result.moves.resize(position.board().width());
    }
    if (wants_choice() && !result.best && result.value.is_exact()) {
      result.best = find_best(position, result.value.bounds.lower);
    }
    if (question_.wants_line && result.value.is_exact()) {
      result.line = find_line(position, result.value.bounds.lower);
    }
    result.limit_expired = expired_;
    result.nodes = budget_.nodes_spent;
    result.seconds = budget_.watch.seconds();
    return result;
  }

 private:
  [[nodiscard]] bool wants_choice() const { return question_.wants_best || question_.wants_line; }

  static bool is_cut_off(const Position& position, std::optional<int> depth) {
    return depth && *depth < position.empty_cells();
  }

  [[nodiscard]] Bounds as_asked(Bounds bounds) const {
    return question_.query.weak ? bounds.weak() : bounds;
  }

  Value value_of(const Position& position, const Query& query, std::optional<int> depth) {
    if (!is_cut_off(position, depth)) {
      const Bounds bounds = as_asked(solver_.solve(position, query, budget_, context_));
      expired_ = expired_ || !bounds.is_exact();
      return {bounds};
    }
    Budget no_search{.nodes = 0};
    const Bounds known = solver_.solve(position, query, no_search, context_);
    if (known.is_settled(query.weak)) return {as_asked(known)};
    const auto estimate =
        estimate_score(position, *depth, solver_.options().book, budget_, context_.heartbeat);
    expired_ = expired_ || !estimate;
    if (!estimate) return {as_asked(known)};
    if (estimate->is_exact) return {as_asked(Bounds::exactly(estimate->score))};
    const int guess = std::clamp(estimate->score, known.lower, known.upper);
    return {as_asked(known), query.weak ? outcome_of(guess) : guess};
  }

  /// Also derives the position's own value and best move.
  void value_moves(const Position& position, Answer& result) {
    Query query = question_.query;
    if (query.first_guess) query.first_guess = -*query.first_guess;
    const auto depth =
        question_.max_depth ? std::optional(std::max(*question_.max_depth - 1, 0)) : std::nullopt;
    result.moves.resize(position.board().width());
    Bounds bounds = Bounds::exactly(-kInfiniteScore);
    int best_guess = -kInfiniteScore;
    for (const int column : position.legal_moves()) {
      const Value value = -value_of(position.after(column), query, depth);
      result.moves[column] = value;
      bounds = {std::max(bounds.lower, value.bounds.lower),
                std::max(bounds.upper, value.bounds.upper)};
      if (const int guess = value.estimate.value_or(value.bounds.lower); guess > best_guess) {
        best_guess = guess;
        result.best = column;
      }
    }
    if (expired_) result.best.reset();
    // As in `estimate_score`: no rollout ends as early as this.
    const bool ends_within_depth = depth && !expired_ && !query.weak && best_guess > 0 &&
                                   best_guess == bounds.lower &&
                                   plies_left(position, best_guess) <= *depth + 1;
    result.value.bounds = ends_within_depth ? Bounds::exactly(best_guess) : bounds;
    if (!result.value.is_exact() && !expired_) result.value.estimate = best_guess;
  }

  std::optional<int> find_best(const Position& position, int score) {
    const auto best = best_move(solver_, position, score, question_.query.weak, budget_, context_);
    expired_ = expired_ || (!best && !position.is_over());
    return best;
  }

  std::optional<Moves> find_line(Position position, int score) {
    Moves line;
    for (; !position.is_over(); score = -score) {
      const auto best = find_best(position, score);
      if (!best) return std::nullopt;
      line.push_back(*best);
      position.play(*best);
    }
    return line;
  }

  Solver& solver_;
  const Question& question_;
  const ThreadContext& context_;
  Budget budget_;
  bool expired_ = false;
};

Answer play(Solver& solver, const Position& position, Question question, Player player,
            const ThreadContext& context) {
  const Stopwatch watch;
  player.weak = question.query.weak;
  player.seconds = question.seconds;
  player.nodes = question.nodes;
  const Choice choice = choose_move(solver, position, player, context);
  Answer result{{choice.bounds}};
  if (question.wants_score) {
    question.seconds -= watch.seconds();
    question.nodes -= std::min(question.nodes, choice.nodes);
    question.wants_best = false;
    result = Answering(solver, question, context).answer(position);
  }
  result.best = choice.column;
  result.basis = choice.basis;
  result.nodes += choice.nodes;
  result.seconds = watch.seconds();
  return result;
}

}  // namespace

Answer answer(Solver& solver, const Position& position, const Question& question,
              const ThreadContext& context) {
  if (question.player && !position.is_over())
    return play(solver, position, question, *question.player, context);
  return Answering(solver, question, context).answer(position);
}

}  // namespace fourfold::core
