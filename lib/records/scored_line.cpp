#include "records/scored_line.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/text.hpp"
#include "connect4/score.hpp"
#include "notation/boards.hpp"
#include "notation/characters.hpp"
#include "notation/moves.hpp"
#include "notation/outcome.hpp"

namespace fourfold::core {
namespace {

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

/// The moves in a link to a solver's page, such as `https://example.org/?pos=4453`.
std::string_view linked_moves(std::string_view text) {
  const std::size_t key = text.empty() || is_digit(text[0]) ? kNoPlace : text.find("pos=");
  if (key == kNoPlace || key == 0 || (text[key - 1] != '?' && text[key - 1] != '&')) return text;
  text = text.substr(key + 4, text.find('&', key) - key - 4);
  return text.empty() ? "start" : text;
}

bool is_one_column(std::string_view token, BoardSize board) {
  return token.size() == 1 ||
         (token.size() == 2 && parse_number<int>(token).value_or(99) <= board.width());
}

/// A position followed by a score for each column, as `solve --analyze` prints it.
std::optional<ScoredLine> split_analysis(std::string_view text, BoardSize board) {
  if (std::count(text.begin(), text.end(), ' ') != board.width()) return std::nullopt;
  const auto fields = split(text, " ");
  if (text.find('-') == kNoPlace && (is_one_column(fields[0], board) || fields[0].ends_with(',')))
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
  return ScoredLine{fields[0], best > -kInfiniteScore ? std::optional(best) : std::nullopt};
}

/// No engine's score is so large, or else its digits may be more moves, as in `44 53`.
bool cannot_be_score(int number, std::string_view text, BoardSize board) {
  const auto is_column = [&](char c) { return c >= '1' && c - '0' <= board.width(); };
  return number < -100 || number > 100 ||
         (number > win_score(board, 0) && std::all_of(text.begin(), text.end(), is_column));
}

ScoredLine split_score(std::string_view text, const Dialect& dialect) {
  const BoardSize board = dialect.board;
  const LineScores rule = dialect.layout.line_scores;
  if (rule == LineScores::kNever || all_digits(text)) return {text};
  const std::size_t gap = text.find_last_of(kMoveSeparators);
  if (gap == kNoPlace || board_values(text, board)) return {text};
  if (const auto analysis = split_analysis(text, board)) return *analysis;

  const std::string_view last = text.substr(gap + 1);
  std::string_view head = trim(text.substr(0, gap + 1));
  const bool after_comma = head.ends_with(',') || head.ends_with(';');
  if (after_comma) head = trim(head.substr(0, head.size() - 1));
  if (head.empty() || last.empty() || head == "1.") return {text};
  if (is_inexact_score(last)) return {head};
  if (const auto outcome = parse_outcome(last)) return {head, outcome, true};

  const bool is_compact = head.find_first_of(kMoveSeparators) == kNoPlace;
  const bool is_whole = (is_compact && !is_one_column(head, board)) || head.ends_with('"') ||
                        head.ends_with(']') || board_values(head, board);
  const auto score = parse_score(last);
  if (!score)
    return is_whole && last.find("E+") == kNoPlace ? ScoredLine{.position = head, .stray = last}
                                                   : ScoredLine{text};
  if (rule == LineScores::kAlways) return {head, score};
  const bool may_be_move = is_digit(unwrapped(last)[0]) && !is_whole;
  const bool has_shape_of_score =
      !after_comma && (is_compact ? rule == LineScores::kByShape : head.find(',') != kNoPlace);
  if (may_be_move && !has_shape_of_score) return {text};
  return cannot_be_score(*score, last, board) ? ScoredLine{.position = head, .stray = last}
                                              : ScoredLine{head, score};
}

}  // namespace

ScoredLine split_line(const RawRecord& raw, const Dialect& dialect) {
  ScoredLine line = raw.form == RawRecord::Form::kLine ? split_score(unwrapped(raw.text), dialect)
                                                       : ScoredLine{raw.text};
  line.position = linked_moves(unwrapped(line.position));
  return line;
}

std::optional<int> parse_score(std::string_view text) {
  constexpr std::string_view kMinusSign = "\xe2\x88\x92";
  if (const auto plain = parse_number<int>(text)) return plain;
  std::string spelling(unwrapped(text));
  if (spelling.starts_with(kMinusSign)) spelling.replace(0, kMinusSign.size(), "-");
  std::replace(spelling.begin(), spelling.end(), ',', '.');
  const auto number = parse_number<double>(spelling);
  const bool is_whole = number && std::abs(*number) < 1e9 && *number == std::floor(*number);
  return is_whole ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

bool is_inexact_score(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots != kNoPlace)
    return parse_number<int>(text.substr(0, dots)) && parse_number<int>(text.substr(dots + 2));
  return text.starts_with('~') && parse_number<int>(text.substr(1));
}

}  // namespace fourfold::core
