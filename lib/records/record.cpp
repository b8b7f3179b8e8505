#include "records/record.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "notation/boards.hpp"
#include "notation/moves.hpp"
#include "notation/outcome.hpp"
#include "records/scored_line.hpp"

namespace fourfold {
namespace {

const Extra* find_extra(const RawRecord& raw, std::string_view name) {
  const auto found = std::find_if(raw.extras.begin(), raw.extras.end(),
                                  [&](const Extra& extra) { return to_lower(extra.name) == name; });
  return found == raw.extras.end() ? nullptr : &*found;
}

/// From a `score` or `outcome` column, or from the UCI data set's `class`, which is x's result.
std::optional<KnownScore> known_from_extras(const RawRecord& raw, const Position& position) {
  if (const Extra* score = find_extra(raw, "score")) {
    if (const auto value = parse_score(score->value))
      return KnownScore{*value, raw.scores_are_weak};
  }
  if (const Extra* outcome = find_extra(raw, "outcome")) {
    if (const auto value = parse_outcome(outcome->value)) return KnownScore{*value, true};
  }
  if (const Extra* label = find_extra(raw, "class")) {
    if (const auto value = parse_outcome(label->value)) {
      return KnownScore{position.first_player_moves() ? *value : -*value, true};
    }
  }
  return std::nullopt;
}

void read_board(std::string_view flat, const RawRecord& raw, const Dialect& dialect,
                Record& record) {
  FlatReading reading{dialect.bottom_row_first && raw.form != RawRecord::Form::kUciCells};
  if (const Extra* mark = find_extra(raw, "mark");
      mark != nullptr && (mark->value == "1" || mark->value == "2")) {
    reading.side_to_move = mark->value[0] - '0';
  }
  record.position = parse_flat(flat, dialect.board, reading);
  const bool as_given =
      flat == record.text && !reading.bottom_row_first && reading.side_to_move == 0 &&
      (raw.form == RawRecord::Form::kLine || raw.form == RawRecord::Form::kPosition);
  if (!as_given) record.text = format_flat(record.position);
}

void read_moves(std::string_view text, const Dialect& dialect, Record& record) {
  if (text.size() >= 2 && text.front() == '[' && text.back() == ']') {
    text = trim(text.substr(1, text.size() - 2));
    if (text.empty()) text = "start";
  }
  record.position = play_moves(text, dialect.board, dialect.zero_based);
  record.is_move_list = true;
  if (all_digits(record.text)) return;
  const auto tokens = split(text, kMoveSeparators);
  record.text = fmt::format("{}", fmt::join(tokens, ","));
  // Alone, a two-digit column would read back as two moves.
  if (record.position.stones() == 1 && tokens[0].size() > 1) record.text += ',';
}

}  // namespace

std::string_view position_text(const RawRecord& raw, const Dialect& dialect) {
  return split_line(raw, dialect).position;
}

void interpret(const RawRecord& raw, const Dialect& dialect, Record& record) {
  const ScoredLine line = split_line(raw, dialect);
  record.text = line.position;
  record.is_move_list = false;
  record.known.reset();
  record.error = raw.error;
  if (!record.error.empty()) return;
  try {
    const bool is_cells =
        raw.form == RawRecord::Form::kCells || raw.form == RawRecord::Form::kUciCells;
    if (const auto flat = flatten_list(line.position, dialect.board)) {
      read_board(*flat, raw, dialect, record);
    } else if (is_cells || looks_flat(line.position, dialect.board)) {
      read_board(line.position, raw, dialect, record);
    } else {
      read_moves(line.position, dialect, record);
    }
    record.known = line.score ? KnownScore{*line.score, raw.scores_are_weak}
                              : known_from_extras(raw, record.position);
  } catch (const InputError& error) {
    record.error = error.what();
  }
}

}  // namespace fourfold
