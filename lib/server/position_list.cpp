#include "server/position_list.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "records/containers/json_value.hpp"
#include "server/given_position.hpp"
#include "server/http/route.hpp"
#include "solving/row_format.hpp"

namespace fourfold::core {
namespace {

JsonValue parse_body(const std::string& body) try {
  LineSource lines(text_of(bytes_of(body), "the body", kMiB));
  ParsedJson parsed = look_at_json(lines, 0, false);
  if (parsed.fault == ParsedJson::Fault::kTooLong)
    throw HttpError(kHttpTooLarge, "the JSON is longer than " + describe_size(kLongestLine));
  if (parsed.fault == ParsedJson::Fault::kTooDeep)
    throw InputError(fmt::format("the JSON is nested more than {} deep", kDeepestJson));
  if (parsed.fault != ParsedJson::Fault::kNone ||
      !trim(lines.look_at_bytes(kLongestLine).substr(parsed.end)).empty()) {
    throw InputError(fmt::format("the body is not valid JSON from byte {} on", parsed.end + 1));
  }
  return std::move(parsed.value);
} catch (const FileError& error) {
  throw InputError(error.problem());
}

/// A list is written with commas, as in an address.
std::string parameter_text(const JsonValue& value) {
  if (!value.is_array()) return value.to_text();
  std::vector<std::string> items;
  items.reserve(value.items.size());
  for (const JsonValue& item : value.items) items.push_back(item.to_text());
  return fmt::to_string(fmt::join(items, ","));
}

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

std::vector<std::string> read_position_list(const std::string& body, Parameters& parameters) {
  const JsonValue json = parse_body(body);
  const JsonValue* list = &json;
  if (json.is_object()) {
    for (const JsonValue& member : json.items) {
      if (member.key == "positions") list = &member;
      parameters.add(member.key, list == &member ? "" : parameter_text(member));
    }
  }
  if (!list->is_array())
    throw InputError("the body must be a list of positions, or an object with one in 'positions'");
  if (list->items.size() > kLongestList) {
    throw HttpError(kHttpTooLarge, fmt::format("the list has {} positions, and the limit is {}",
                                               list->items.size(), kLongestList));
  }
  std::vector<std::string> positions;
  positions.reserve(list->items.size());
  for (const JsonValue& item : list->items)
    positions.push_back(item.is_array() && item.items.empty() ? "start" : item.to_text());
  return positions;
}

std::string solve_position_list(Solver& solver, const ListJob& job, const ThreadContext& context) {
  const Stopwatch watch;
  const Source source{.dialect = job.reading.dialect};
  std::vector<Row> rows(job.positions.size());
  std::vector<Row*> accepted;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    context.heartbeat();
    GivenPosition given = read_given_position(job.positions[index], job.reading);
    if (!given.account.empty()) given.raw.extras.push_back({"note", given.account});
    Row& row = rows[index];
    row.source = &source;
    row.raw = std::move(given.raw);
    row.raw.line = index + 1;
    row.record = std::move(given.record);
    if (row.record.error.empty()) accepted.push_back(&row);
  }
  answer_rows(solver, job, watch, std::move(accepted), context);

  const auto format = make_row_format(OutputFormat::kJsonLines, job.fields, source.dialect.board,
                                      source.dialect.zero_based);
  std::string json = "[";
  for (const Row& row : rows) {
    if (&row != rows.data()) json.insert(json.size() - 1, ",");
    format->format(row, json);
  }
  if (!rows.empty()) json.pop_back();
  return json + ']';
}

}  // namespace fourfold::core
