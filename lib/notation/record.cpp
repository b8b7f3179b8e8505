#include "notation/record.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "connect4/score.hpp"
#include "notation/boards.hpp"
#include "notation/moves.hpp"
#include "notation/outcome.hpp"
#include "support/error.hpp"

namespace fourfold {
namespace {

constexpr auto kNowhere = std::string_view::npos;

bool all_digits(std::string_view text) { return std::all_of(text.begin(), text.end(), is_digit); }

/// Without the quotes and marks with which spreadsheets and data frames keep digits as text.
std::string_view unwrapped(std::string_view text) {
  if (text.starts_with("=\"")) text.remove_prefix(1);
  for (const char mark : {'"', '\''}) {
    if (text.size() >= 2 && text.front() == mark && text.find(mark, 1) == text.size() - 1) {
      text = trim(text.substr(1, text.size() - 2));
    }
  }
  if (text.starts_with('\'')) text.remove_prefix(1);
  constexpr std::size_t kExactDigits = 15;
  if (text.ends_with(".0") && text.size() > 2 && text.size() <= kExactDigits + 2 &&
      all_digits(text.substr(0, text.size() - 2))) {
    text.remove_suffix(2);
  }
  return text;
}

std::optional<int> parse_score(std::string_view text) {
  constexpr std::string_view kMinusSign = "\xe2\x88\x92";
  text = unwrapped(text);
  if (text.ends_with(".0")) text.remove_suffix(2);
  if (!text.starts_with(kMinusSign)) return parse_number<int>(text);
  const auto size = parse_number<std::uint16_t>(text.substr(kMinusSign.size()));
  return size ? std::optional(-*size) : std::nullopt;
}

/// `-3..5` or `~4`, which solve prints where it has no exact score.
bool is_inexact_score(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots != kNowhere)
    return parse_number<int>(text.substr(0, dots)) && parse_number<int>(text.substr(dots + 2));
  return text.starts_with('~') && parse_number<int>(text.substr(1));
}

struct Line {
  std::string_view position;
  std::optional<int> score;
};

bool is_one_column(std::string_view token, Board board) {
  return token.size() == 1 ||
         (token.size() == 2 && parse_number<int>(token).value_or(99) <= board.width());
}

/// A position followed by a score for each column, as `solve --analyze` prints it.
std::optional<Line> split_analysis(std::string_view text, Board board) {
  if (std::count(text.begin(), text.end(), ' ') != board.width()) return std::nullopt;
  const auto fields = split(text, " ");
  if (text.find('-') == kNowhere && (is_one_column(fields[0], board) || fields[0].ends_with(',')))
    return std::nullopt;
  int best = std::numeric_limits<int>::min();
  for (std::size_t field = 1; field < fields.size(); ++field) {
    const auto score = parse_number<int>(fields[field]);
    if (!score) return std::nullopt;
    best = std::max(best, *score);
  }
  if (is_one_column(fields[0], board) && fields[1].size() == 1 &&
      text.find('-') == static_cast<std::size_t>(fields.back().data() - text.data())) {
    return std::nullopt;  // Spaced moves, and one score.
  }
  return Line{fields[0], best > -kInfiniteScore ? std::optional(best) : std::nullopt};
}

Line split_score(std::string_view text, const Dialect& dialect) {
  if (dialect.has_scores == false || all_digits(text)) return {text};
  const std::size_t gap = text.find_last_of(kMoveSeparators);
  if (gap == kNowhere || flatten_list(text, dialect.board)) return {text};
  if (const auto analysis = split_analysis(text, dialect.board)) return *analysis;

  const std::string_view last = text.substr(gap + 1);
  std::string_view head = trim(text.substr(0, gap + 1));
  const bool after_comma = head.ends_with(',') || head.ends_with(';');
  if (after_comma) head = trim(head.substr(0, head.size() - 1));
  if (is_inexact_score(last)) return {head};
  const auto score = parse_score(last);
  if (!score || head.empty()) return {text};

  const bool has_sign = !is_digit(unwrapped(last)[0]);
  const bool is_compact = head.find_first_of(kMoveSeparators) == kNowhere;
  const bool is_closed = head.ends_with('"') || head.ends_with(']');
  const bool follows_position = after_comma ? is_compact && !is_one_column(head, dialect.board)
                                            : is_compact || head.find(',') != kNowhere;
  return dialect.has_scores == true || has_sign || is_closed || follows_position ? Line{head, score}
                                                                                 : Line{text};
}

Line split_line(const RawRecord& raw, const Dialect& dialect) {
  Line line = raw.form == RawRecord::Form::kLine ? split_score(unwrapped(raw.text), dialect)
                                                 : Line{raw.text};
  line.position = unwrapped(line.position);
  return line;
}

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
  const Line line = split_line(raw, dialect);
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
