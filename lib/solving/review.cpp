#include "solving/review.hpp"

#include <fmt/core.h>

#include "notation/drawing.hpp"
#include "solving/fields.hpp"
#include "solving/picture.hpp"

namespace fourfold {
namespace {

/// Both scores are for the player who moved. Empty for a best move.
std::string_view fault_of(int before, int after) {
  if (after == before) return "";
  if (before > 0 && after < 0) return "?? turns a win into a loss";
  if (before > 0 && after == 0) return "?? turns a win into a draw";
  if (before == 0) return "?? turns a draw into a loss";
  return before > 0 ? "?  wins more slowly" : "?  loses sooner";
}

}  // namespace

std::string review_game(Solver& solver, const Moves& moves, const Question& question,
                        bool zero_based, const Observer& observer) {
  std::vector<Position> positions{Position(solver.options().board)};
  for (const int column : moves) positions.push_back(positions.back().after(column));
  Question with_best = question;
  with_best.wants_best = true;
  std::vector<Answer> answers(positions.size());
  // From the end, so that each search finds the later ones in the table.
  for_each_job(solver, "reviewing", positions.size(), observer,
               [&](std::size_t job, const ThreadContext& context) {
                 const std::size_t ply = positions.size() - 1 - job;
                 answers[ply] = answer(solver, positions[ply], with_best, context);
               });

  const bool weak = question.query.weak;
  const int first_column = zero_based ? 0 : 1;
  std::string text = fmt::format("At the start: {}.\nply  move  score  result\n",
                                 describe_result(positions[0], answers[0].value, weak));
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    const Value& before = answers[ply].value;
    const Value after = -answers[ply + 1].value;
    text += fmt::format("{:>3}  {} {:<2}  {:>5}  {}", ply + 1, player_name(ply % 2 == 0),
                        moves[ply] + first_column, format_value(after),
                        describe_result(positions[ply + 1], answers[ply + 1].value, weak));
    const auto fault = before.is_exact() && after.is_exact()
                           ? fault_of(before.bounds.lower, after.bounds.lower)
                           : "";
    if (!fault.empty()) text += fmt::format("  {}", fault);
    if (!fault.empty() && answers[ply].best) {
      text += fmt::format("; better was {} (score {})", *answers[ply].best + first_column,
                          before.bounds.lower);
    }
    text += '\n';
  }
  return text;
}

}  // namespace fourfold
