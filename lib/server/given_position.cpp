#include "server/given_position.hpp"

#include "base/text.hpp"
#include "notation/boards.hpp"
#include "notation/moves.hpp"
#include "records/record_reader.hpp"

namespace fourfold::core {
namespace {

/// A last number is a score only if the line cannot be read otherwise.
GivenPosition read_as_line(std::string_view text, Dialect dialect) {
  GivenPosition given{.raw = {.text = std::string(text.empty() ? "start" : text)}};
  for (const LineScores rule : {LineScores::kNever, LineScores::kUnlessMove}) {
    dialect.layout.line_scores = rule;
    interpret(given.raw, dialect, given.record);
    if (given.record.error.empty()) break;
  }
  return given;
}

GivenPosition read_as_file(std::string_view text, ReadOptions options) {
  // One position is too little to tell that its columns count from 0.
  options.one_based = !options.dialect.zero_based;
  options.memory = kMiB;
  GivenPosition given;
  try {
    RecordReader reader(bytes_of(std::string(text)), "the position", options);
    const auto next = [&](RawRecord& raw) {
      Arrival arrival = Arrival::kNotYet;
      while (arrival == Arrival::kNotYet) arrival = reader.next(raw, {});
      return arrival == Arrival::kReady;
    };
    if (!next(given.raw)) throw InputError("the text holds no position");
    interpret(given.raw, reader.dialect(), given.record);
    if (RawRecord more; given.record.error.empty() && next(more))
      throw InputError("the text holds more than one position");
    if (!reader.is_plain()) given.account = reader.account();
  } catch (const CausedError& error) {
    given.record.error = error.what();
  }
  return given;
}

GivenPosition read_as_line_or_file(std::string_view text, const ReadOptions& options) {
  const std::string_view line = trim(text);
  if (line.starts_with('[') || line.starts_with('{') ||
      line.find_first_of("\r\n") != std::string_view::npos) {
    return read_as_file(text, options);
  }
  GivenPosition given = read_as_line(with_plain_spaces(line), options.dialect);
  const bool may_have_other_layout =
      !given.record.error.empty() && board_values(line, options.dialect.board);
  return may_have_other_layout ? read_as_file(line, options) : given;
}

}  // namespace

GivenPosition read_given_position(std::string_view text, const ReadOptions& options) {
  GivenPosition given = read_as_line_or_file(text, options);
  if (given.record.error.empty() && given.record.is_move_list) {
    play_moves(given.record.text, options.dialect.board, options.dialect.zero_based,
               &given.moves.emplace());
  }
  return given;
}

}  // namespace fourfold::core
