#include "game/play/data_set.hpp"
#include "game/play/grades.hpp"
#include "interfaces/api/bridge.hpp"
#include "interfaces/api/position_list.hpp"
#include "solving/review.hpp"

namespace fourfold::v1 {
namespace {

std::optional<int> if_exact(const Value& value) {
  return value.is_exact() ? std::optional(value.bounds.lower) : std::nullopt;
}

Marks marks_of(const MoveCounts& counts) {
  const auto rate = [](Proportion part) {
    return Rate{part.count, part.share, part.low, part.high};
  };
  return {counts.moves, rate(counts.best_share()), rate(counts.kept_share()),
          rate(counts.blunder_share())};
}

Question question_for(const Strength& strength) {
  with_public_errors([&] { require_level(strength.level); });
  Question question = question_within(strength.limits);
  question.player = Player{strength.level, strength.seed};
  question.query.weak = strength.weak;
  question.wants_score = false;
  return question;
}

void require_unfinished(std::span<const Position> positions, Size size) {
  require_size(positions, size);
  for_each_named(positions.size(), [&](std::size_t index) {
    if (positions[index].is_over()) throw InputError("the game is over");
  });
}

}  // namespace

std::vector<std::string> split_positions(std::span<const Position> positions,
                                         std::string_view split) {
  const Splits splits = with_public_errors([&] { return Splits(split); });
  std::vector<std::string> parts;
  parts.reserve(positions.size());
  for (const Position& position : positions)
    parts.push_back(splits.part_of(Access::inner(position)));
  return parts;
}

ChosenMove Solver::choose_move(const Position& position, const Strength& strength,
                               const Observer& observer) {
  const Answer result = data_->ask(position, question_for(strength), observer);
  if (!result.best || !result.basis) throw InputError("the game is over");
  return {*result.best, std::string(name_of(*result.basis))};
}

std::vector<int> Solver::choose_moves(std::span<const Position> positions, const Strength& strength,
                                      const Observer& observer) {
  require_unfinished(positions, size());
  const Question question = question_for(strength);
  std::vector<int> columns(positions.size());
  data_->run_jobs(columns.size(), observer, [&](std::size_t job, const ThreadContext& context) {
    columns[job] =
        answer(*data_->solver, Access::inner(positions[job]), question, context).best.value();
  });
  return columns;
}

std::vector<MoveReview> Solver::review(std::span<const int> columns, const Limits& limits,
                                       const Observer& observer) {
  const Question question = question_within(limits);
  Position legal(size());
  for (const int column : columns) legal = legal.after(column);
  Review found;
  data_->run_jobs(1, observer, [&](std::size_t /*job*/, const ThreadContext& context) {
    found = review_game(*data_->solver, Moves(columns.begin(), columns.end()), question, context);
  });
  std::vector<MoveReview> moves;
  moves.reserve(columns.size());
  for (const ReviewedMove& move : found.moves) {
    moves.push_back({move.column, if_exact(move.after), move.before.best,
                     if_exact(move.before.value),
                     std::string(move.mistake ? name_of(*move.mistake) : ""),
                     move.mistake && is_blunder(*move.mistake)});
  }
  return moves;
}

Grading Solver::grade(const Agent& agent, std::span<const Position> positions, const Query& query) {
  require_unfinished(positions, size());
  std::vector<GradedMove> moves;
  moves.reserve(positions.size());
  for (const Position& position : positions)
    moves.push_back({Access::inner(position), agent(position)});
  data_->run_jobs(moves.size(), query.observer, [&](std::size_t job, const ThreadContext& context) {
    moves[job] =
        grade_move(*data_->solver, moves[job].position, moves[job].column, query.weak, context);
  });

  Grades grades;
  for (const GradedMove& move : moves) grades.add(move);
  data_->run(query.observer, [&](const core::Observer& report) {
    grades.find_best_columns(*data_->solver, query.weak, report);
  });
  Grading grading{.total = marks_of(grades.total), .text = grades.describe(false)};
  for (const auto& [ply, counts] : grades.by_ply) grading.by_ply[ply] = marks_of(counts);
  for (const GradedMove& move : grades.worst)
    grading.worst.emplace_back(Access::outer(move.position), move.column);
  return grading;
}

std::vector<Position> Solver::sample(const SampleRequest& request, const Observer& observer) {
  std::vector<Position> positions;
  data_->run(observer, [&](const core::Observer& report) {
    if (!request.split.empty() && request.part.empty()) throw InputError("a split needs a part");
    Recipe recipe{.count = request.count,
                  .sampling = {.seed = request.seed, .with_wins_in_one = request.with_wins_in_one},
                  .level = request.level,
                  .is_unforced = request.unforced,
                  .balance = Balance::parse(request.balance),
                  .part = request.part};
    if (request.plies) recipe.sampling.plies = {request.plies->first, request.plies->second};
    if (!request.split.empty()) recipe.splits.emplace(request.split);
    draw_data_set(*data_->solver, recipe, report, [&](const Moves&, const auto& position) {
      positions.push_back(Access::outer(position));
    });
  });
  return positions;
}

}  // namespace fourfold::v1
