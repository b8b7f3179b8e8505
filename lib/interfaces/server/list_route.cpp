#include "files/records/record_reader.hpp"
#include "game/notation/boards.hpp"
#include "game/notation/moves.hpp"
#include "interfaces/server/server.hpp"
#include "solving/row_format.hpp"

namespace fourfold::core {
namespace {

std::vector<Row> read_rows(const std::vector<std::string>& texts, ReadOptions reading,
                           const Heartbeat& heartbeat) {
  Remedies remedies;
  remedies.add({{kOtherBoardSize, "; the parameter board sets the size"},
                {kGameInFile, "connect=", "the length "},
                {kGameInFile, "board=", "the size "},
                {kColumnsFromZero, "; the parameter zero_based changes that"},
                {kOtherLayout, "; the parameter layout settles it"}});
  reading.remedies = &remedies;
  std::vector<Row> rows(texts.size());
  std::vector<Turn> turns;
  for (Row& row : rows) {
    heartbeat();
    std::string account;
    row.record = read_position(texts[turns.size()], reading, &account);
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
  return rows;
}

/// Each position first gets an equal share of the time that is left, so that a hard one takes none
/// from those after it. What the easy ones do not use goes to a second try at the others.
void answer_rows(Solver& solver, std::vector<Row>& all, const Question& asked, double seconds,
                 const ThreadContext& context) {
  const Stopwatch watch;
  std::vector<Row*> rows;
  for (Row& row : all) {
    if (row.record.error.empty()) rows.push_back(&row);
  }
  const std::size_t first_tries = rows.size();
  for (std::size_t next = 0; next < rows.size(); ++next) {
    const double share = (seconds - watch.seconds()) / static_cast<double>(rows.size() - next);
    Question question = asked;
    question.seconds = std::clamp(share, 0.0, question.seconds);
    if (share <= 0 && next >= first_tries) return;

    context.heartbeat();
    Row* row = rows[next];
    row->answer = answer(solver, row->record.position, question, context);
    const bool lacked_time =
        row->answer.limit_expired && share < asked.seconds && row->answer.nodes < question.nodes;
    if (lacked_time && next < first_tries) rows.push_back(row);
  }
}

}  // namespace

HttpReply list_reply(const Call& without_body) {
  Call call = without_body;
  const auto texts = positions_in_body(call.request.body, call.parameters);
  call.parameters.allow_only(
      "positions board connect zero_based layout fields weak time_limit node_limit max_depth");
  const ReadOptions reading = call.reading();
  Question question = call.question();
  // Any search may meet the server's own limit, so the bounds are always of use.
  std::vector fields{Field::kPosition, Field::kScore, Field::kLower, Field::kUpper};
  if (question.max_depth) fields.push_back(Field::kEstimate);
  fields = call.parameters.value("fields", parse_fields).value_or(fields);
  ask_for(fields, question);

  std::vector<Row> rows;
  call.search([&](Solver& solver, const ThreadContext& context) {
    const Stopwatch watch;
    rows = read_rows(texts, reading, context.heartbeat);
    answer_rows(solver, rows, question, call.service.seconds - watch.seconds(), context);
  });
  const auto format = make_row_format({OutputFormat::kJsonLines, fields, reading.dialect});
  std::string json = "[";
  for (const Row& row : rows) {
    if (&row != rows.data()) json.insert(json.size() - 1, ",");
    format->format(row, json);
  }
  if (!rows.empty()) json.pop_back();
  return {json + ']'};
}

}  // namespace fourfold::core
