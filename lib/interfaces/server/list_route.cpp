#include "files/formats/json.hpp"
#include "files/records/record_reader.hpp"
#include "game/notation/boards.hpp"
#include "game/notation/moves.hpp"
#include "interfaces/server/server.hpp"
#include "plumbing/base/format.hpp"
#include "solving/row_format.hpp"

namespace fourfold::core {
namespace {

/// Reading a position or a parameter takes many times its size in memory.
constexpr std::size_t kLargestItem = 64 * kKiB;
constexpr std::size_t kLargestSmallBody = 8 * kKiB;

std::string unpacked(const std::string& body) try {
  LineSource lines(text_of(bytes_of(body), "the body", kMiB));
  const std::string_view text = lines.look_at_bytes(kLargestBody + 1);
  if (text.size() > kLargestBody) throw body_too_large();
  return std::string(text);
} catch (const FileError& error) {
  throw InputError(error.problem());
}

std::string text_of_item(const Cell& item, const std::string& name) {
  std::string text = item.is_text() ? item.text : to_json(item);
  if (text.size() > kLargestItem)
    throw HttpError(kHttpTooLarge, name + " is larger than " + describe_size(kLargestItem));
  return text == "[]" ? "start" : text;
}

std::vector<std::string> texts_in_list(const Cell& list) {
  if (list.items.size() > kLongestList) {
    throw HttpError(kHttpTooLarge, fmt::format("the list has {} items, and the limit is {}",
                                               list.items.size(), kLongestList));
  }
  std::vector<std::string> texts;
  for (const Cell& item : list.items)
    texts.push_back(text_of_item(item, fmt::format("item {} of the list", texts.size() + 1)));
  return texts;
}

/// The text of each position. The body is a JSON list, or an object with that list in `positions`,
/// whose other members join the parameters. Throws InputError or HttpError.
std::vector<std::string> positions_in_body(const std::string& body, Parameters& parameters) {
  const std::string text = unpacked(body);
  // A body's tree can be fifty times its size, so the large ones take turns.
  static std::mutex one_at_a_time;
  std::unique_lock turn(one_at_a_time, std::defer_lock);
  if (text.size() > kLargestSmallBody) turn.lock();
  const Cell whole = parse_json(text);
  if (whole.is_list()) return texts_in_list(whole);
  const Cell* positions = whole.find("positions");
  if (positions == nullptr || !positions->is_list() || whole.items.size() > kLongestList)
    throw InputError("the body must be a list of positions, or an object with one in 'positions'");
  for (const Cell& member : whole.items) {
    // A list is written with commas, as in an address.
    parameters.add(member.name, &member == positions ? ""
                                : member.is_list()
                                    ? fmt::to_string(fmt::join(texts_in_list(member), ","))
                                    : text_of_item(member, quote(member.name)));
  }
  return texts_in_list(*positions);
}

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
