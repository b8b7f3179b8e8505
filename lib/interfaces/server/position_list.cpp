#include "interfaces/server/position_list.hpp"

#include "files/records/record_reader.hpp"
#include "solving/row_format.hpp"

namespace fourfold::core {
namespace {

/// Each position first gets an equal share of the time that is left, so that a hard one takes none
/// from those after it. What the easy ones do not use goes to a second try at the others.
void answer_rows(Solver& solver, const ListJob& job, const Stopwatch& watch, std::vector<Row*> rows,
                 const ThreadContext& context) {
  const std::size_t first_tries = rows.size();
  for (std::size_t next = 0; next < rows.size(); ++next) {
    const double share = (job.seconds - watch.seconds()) / static_cast<double>(rows.size() - next);
    Question question = job.question;
    question.seconds = std::clamp(share, 0.0, question.seconds);
    if (share <= 0 && next >= first_tries) return;

    context.heartbeat();
    Row* row = rows[next];
    row->answer = answer(solver, row->record.position, question, context);
    const bool lacked_time = row->answer.limit_expired && share < job.question.seconds &&
                             row->answer.nodes < question.nodes;
    if (lacked_time && next < first_tries) rows.push_back(row);
  }
}

}  // namespace

std::string solve_position_list(Solver& solver, const ListJob& job, const ThreadContext& context) {
  const Stopwatch watch;
  std::vector<Row> rows(job.positions.size());
  std::vector<Turn> turns;
  for (Row& row : rows) {
    context.heartbeat();
    std::string account;
    row.record = read_position(job.positions[turns.size()], job.reading, &account);
    if (!account.empty()) row.record.extras.push_back(cell("note", account));
    turns.push_back(row.record.turn);
    row.record.line = turns.size();
    // Written out, the other columns take far less memory than their cells.
    for (Cell& extra : row.record.extras) {
      if (!extra.is_scalar()) extra = {Cell::Kind::kNumber, extra.name, extra.spelling()};
    }
  }
  refuse_mixed_beginners(
      turns, [&](std::size_t index, const char* cause) { rows[index].record.error = cause; });
  std::vector<Row*> accepted;
  for (Row& row : rows) {
    if (row.record.error.empty()) accepted.push_back(&row);
  }
  answer_rows(solver, job, watch, std::move(accepted), context);

  const auto format = make_row_format({OutputFormat::kJsonLines, job.fields, job.reading.dialect});
  std::string json = "[";
  for (const Row& row : rows) {
    if (&row != rows.data()) json.insert(json.size() - 1, ",");
    format->format(row, json);
  }
  if (!rows.empty()) json.pop_back();
  return json + ']';
}

}  // namespace fourfold::core
