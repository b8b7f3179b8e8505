#include "solving/review.hpp"

namespace fourfold::core {

Review review_game(Solver& solver, const Moves& moves, const Question& question,
                   const ThreadContext& context) {
  Review review;
  Position position(solver.options().board);
  for (const int column : moves) {
    review.moves.push_back({position, column});
    position.play(column);
  }
  const auto ask = [&](const Position& about, const Question& what) {
    Answer result = answer(solver, about, what, context);
    review.nodes += result.nodes;
    if (result.limit_expired) ++review.limits_expired;
    return result;
  };
  Question with_best = question;
  with_best.wants_best = true;

  // From the end, so that each search finds the later ones in the table.
  Value later = ask(position, question).value;
  for (auto move = review.moves.rbegin(); move != review.moves.rend(); ++move) {
    move->before = ask(move->position, with_best);
    move->after = -later;
    later = move->before.value;
    if (later.is_exact() && move->after.is_exact())
      move->mistake = mistake_between(later.bounds.lower, move->after.bounds.lower);
  }
  review.start = later;
  return review;
}

}  // namespace fourfold::core
