#include "solving/solve_rows.hpp"

#include <set>

#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

RowWorkers own_threads(Solver& solver, const Question& question) {
  return {solver.options().threads,
          [&](const Position& position, const ThreadContext& context) {
            return answer(solver, position, question, context);
          },
          [&](const ThreadContext& context) { return solver.help(context); }};
}

void review(Solver& solver, const Question& question, Row& row, const ThreadContext& context) {
  if (!row.record.is_move_list) {
    row.record.error = "a review needs the moves of a game, and this is a board";
    return;
  }
  row.review = review_game(solver, row.record.moves().value(), question, context);
  row.answer = {.limit_expired = row.review.limits_expired > 0, .nodes = row.review.nodes};
}

}  // namespace

RowTotals solve_rows(Solver& solver, RowFormat& format, const RowJob& job, Output& output) {
  struct Slot : Row {
    std::size_t long_bytes = 0;
  };
  const RowWorkers workers = job.workers.value_or(own_threads(solver, job.question));
  RowRunner runner = job.runner;
  runner.batch.threads = workers.threads;
  runner.batch.help = workers.help;
  std::vector<Slot> slots(runner.batch.slots());
  RecordFeed feed(job.read, job.shard);
  RowTotals totals;
  std::set<std::string> losses;

  runner.batch.read = [&](std::size_t slot, Wait wait) {
    return feed.next(slots[slot].record, slots[slot].long_bytes, wait);
  };
  runner.batch.tick = [&] { job.on_progress(totals); };
  runner.header = [&](std::optional<std::size_t> slot) {
    return format.begin(slot ? slots[*slot].record : Record());
  };
  runner.work = [&](std::size_t slot, Kept kept, const ThreadContext& context, std::string& text) {
    Row& row = slots[slot];
    const bool answers =
        row.record.error.empty() &&
        (kept == Kept::kNo || (kept == Kept::kAmongLast && job.repeats_last_answers));
    if (answers && job.reviews) review(solver, job.question, row, context);
    if (answers && !job.reviews) row.answer = workers.answer(row.record.position, context);
    kept == Kept::kNo ? format.format(row, text) : format.expect(row, answers, text);
  };
  runner.count = [&](std::size_t slot, Kept kept) {
    const Row& row = slots[slot];
    const bool is_result = row.record.error.empty() && kept == Kept::kNo;
    ++totals.rows;
    totals.is_in_doubt = totals.is_in_doubt || row.record.casts_doubt;
    if (!row.record.error.empty()) job.on_refused(row.record);
    if (is_result) {
      ++totals.answered;
      totals.nodes += row.answer.nodes;
      if (row.answer.limit_expired) ++totals.limits_expired;
    }
    if (const auto loss = format.left_out(row.record);
        loss && losses.size() < 20 && losses.insert(*loss).second)
      job.notify(
          {fmt::format("{}:{}: {}", row.record.source, row.record.line, *loss), kColumnLeftOut});
    if (feed.release(slots[slot].long_bytes)) std::exchange(slots[slot], {});
    return is_result;
  };
  runner.run(output);
  return totals;
}

}  // namespace fourfold::core
