#include "game/play/grades.hpp"

#include "game/notation/drawing.hpp"
#include "game/notation/moves.hpp"
#include "game/play/best_move.hpp"
#include "game/play/mistake.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kWorstKept = 3;

/// First how much of the outcome is lost, and then how much of the score.
std::pair<int, int> harm_of(const GradedMove& move) {
  if (!move.score) return {3, 0};
  return {outcome_of(move.best_score) - outcome_of(*move.score), move.best_score - *move.score};
}

std::string grade_row(std::string_view name, const MoveCounts& counts) {
  std::string row = fmt::format("{:>3} {:>8}", name, counts.moves);
  for (const Proportion& part :
       {counts.best_share(), counts.kept_share(), counts.blunder_share()}) {
    row += fmt::format("  {:>21}", fmt::format("{:.1f}% ({:.1f}..{:.1f})", 100 * part.share,
                                               100 * part.low, 100 * part.high));
  }
  return row + '\n';
}

std::string draw_case(const GradedMove& move, bool zero_based) {
  const int first_column = zero_based ? 0 : 1;
  const std::string fault =
      move.score
          ? fmt::format("{}: it scores {}",
                        fourfold::core::describe(mistake_between(move.best_score, *move.score)),
                        *move.score)
          : "is no legal move";
  const std::string best =
      move.best_column ? fmt::format(", column {},", *move.best_column + first_column) : "";
  return fmt::format(
      "\n{}: {} plays {}, which {}; the best move{} scores {}\n{}",
      move.text.empty() ? format_position(move.position, zero_based) : printable(move.text),
      player_name(move.position.first_player_moves()), std::int64_t{move.column} + first_column,
      fault, best, move.best_score, draw_board(move.position, {zero_based}));
}

}  // namespace

bool is_legal(const Position& position, int column) {
  return column >= 0 && column < position.board().width() && position.has_room(column);
}

GradedMove grade_move(Solver& solver, const Position& position, int column, bool weak,
                      const ThreadContext& context) {
  GradedMove move{position, column, solver.score(position, {.weak = weak}, context)};
  if (!is_legal(position, column)) return move;
  // No move does better than the position.
  const Bounds known = Bounds::at_least(Bounds::of_value(-move.best_score, weak).lower);
  move.score = -solver.score(position.after(column), {.weak = weak, .known = known}, context);
  return move;
}

void find_best_column(Solver& solver, GradedMove& move, bool weak, const ThreadContext& context) {
  Budget unlimited;
  move.best_column = best_move(solver, move.position, move.best_score, weak, unlimited, context);
}

void Grades::add(const GradedMove& move) {
  const auto harm = harm_of(move);
  const bool is_best = move.score == move.best_score;
  for (MoveCounts* counts : {&total, &by_ply[move.position.stones()]}) {
    ++counts->moves;
    if (is_best) ++counts->best;
    if (harm.first > 0) ++counts->blunders;
  }
  if (is_best) return;
  worst.insert(std::find_if(worst.begin(), worst.end(),
                            [&](const GradedMove& other) { return harm_of(other) < harm; }),
               move);
  if (worst.size() > kWorstKept) worst.pop_back();
}

void Grades::find_best_columns(Solver& solver, bool weak, const Observer& observer) {
  for_each_job(solver, "solving", worst.size(), observer,
               [&](std::size_t job, const auto& context) {
                 find_best_column(solver, worst[job], weak, context);
               });
}

std::string Grades::describe(bool zero_based) const {
  std::string text =
      fmt::format("ply    moves  {:>21}  {:>21}  {:>21}\n", "best", "keep the outcome", "blunders");
  for (const auto& [ply, counts] : by_ply) text += grade_row(std::to_string(ply), counts);
  text += grade_row("all", total) + "The ranges are 95% confidence intervals.\n";
  if (!worst.empty()) text += "\nThe worst moves:\n";
  for (const GradedMove& move : worst) text += draw_case(move, zero_based);
  return text;
}

}  // namespace fourfold::core
