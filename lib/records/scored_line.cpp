#include "records/scored_line.hpp"

#include <algorithm>
#include <limits>

#include "base/text.hpp"
#include "connect4/score.hpp"
#include "notation/boards.hpp"
#include "notation/moves.hpp"

namespace fourfold {
namespace {

constexpr auto kNowhere = std::string_view::npos;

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

/// `-3..5` or `~4`, which solve prints where it has no exact score.
bool is_inexact_score(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots != kNowhere)
    return parse_number<int>(text.substr(0, dots)) && parse_number<int>(text.substr(dots + 2));
  return text.starts_with('~') && parse_number<int>(text.substr(1));
}

bool is_one_column(std::string_view token, Board board) {
  return token.size() == 1 ||
         (token.size() == 2 && parse_number<int>(token).value_or(99) <= board.width());
}

/// A position followed by a score for each column, as `solve --analyze` prints it.
std::optional<ScoredLine> split_analysis(std::string_view text, Board board) {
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
  return ScoredLine{fields[0], best > -kInfiniteScore ? std::optional(best) : std::nullopt};
}

ScoredLine split_score(std::string_view text, const Dialect& dialect) {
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
  return dialect.has_scores == true || has_sign || is_closed || follows_position
             ? ScoredLine{head, score}
             : ScoredLine{text};
}

}  // namespace

ScoredLine split_line(const RawRecord& raw, const Dialect& dialect) {
  ScoredLine line = raw.form == RawRecord::Form::kLine ? split_score(unwrapped(raw.text), dialect)
                                                       : ScoredLine{raw.text};
  line.position = unwrapped(line.position);
  return line;
}

std::optional<int> parse_score(std::string_view text) {
  constexpr std::string_view kMinusSign = "\xe2\x88\x92";
  text = unwrapped(text);
  if (text.ends_with(".0")) text.remove_suffix(2);
  if (!text.starts_with(kMinusSign)) return parse_number<int>(text);
  const auto size = parse_number<std::uint16_t>(text.substr(kMinusSign.size()));
  return size ? std::optional(-*size) : std::nullopt;
}

}  // namespace fourfold
