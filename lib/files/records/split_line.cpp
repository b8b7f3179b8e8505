// The grammar of a line: where its position ends and its label starts.

#include "files/records/row_parts.hpp"
#include "game/connect4/score.hpp"
#include "game/notation/moves.hpp"
#include "game/notation/outcome.hpp"

namespace fourfold::core {
namespace {

using End = SplitLine::End;

bool is_one_column(std::string_view word, Board board) {
  return word.size() == 1 ||
         (word.size() == 2 && parse_number<int>(word).value_or(99) <= board.width());
}

/// A position followed by a score for each column, as `solve --analyze` prints it.
std::optional<SplitLine> split_analysis(std::string_view text, Board board) {
  if (std::ranges::count(text, ' ') != board.width()) return std::nullopt;
  const auto words = split(text, " ");
  // Spaced moves have no sign, but for that of one score at their end.
  const bool may_be_moves = is_one_column(words[0], board) || words[0].ends_with(',');
  if (may_be_moves && text.find('-') >= text.rfind(' ')) return std::nullopt;
  SplitLine line{text, End::kLabel, words[0], "?"};
  int best = -kInfiniteScore;
  for (std::size_t word = 1; word < words.size(); ++word) {
    const auto score = parse_number<int>(words[word]);
    if (!score && !is_inexact_score(words[word])) return std::nullopt;
    if (score.value_or(kInfiniteScore) > best) line.label = words[word];
    best = std::max(best, score.value_or(kInfiniteScore));
  }
  return line;
}

/// Whether a word that no score would be may be more moves, a position after its number, or the
/// second of two bitboards.
bool may_be_position(std::string_view head, std::string_view word, Board board) {
  const auto is_column = [&](char c) {
    const int column = is_letter(head[0]) ? to_lower(c) - 'a' : c - '1';
    return column >= 0 && column < board.width();
  };
  const auto score = parse_whole_number(word);
  if (score && (!is_digit(word[0]) || *score <= win_score(board, 0))) return false;
  const auto mover = parse_number<int>(head);
  return word.size() > 6 || (is_digit(word[0]) && !parse_number<double>(word)) ||
         std::ranges::all_of(word, is_column) || (mover && score > 100 && (*mover & ~*score) == 0);
}

}  // namespace

bool SplitLine::has_label(LineScores rule) const {
  if (end == End::kNothing || rule == LineScores::kNever) return false;
  return rule == LineScores::kAlways || end == End::kLabel || end == End::kSecondWord ||
         end == End::kIndentedNumber;
}

SplitLine split_line(std::string_view line, Board board) {
  const bool is_indented = line.starts_with(' ');
  const std::string_view text = unwrapped(line.substr(is_indented ? 1 : 0));
  // The empty board is never far from a draw.
  if (text.size() <= 2 && leading_digits(text) < 2 &&
      std::abs(parse_number<int>(text).value_or(9)) <= 3)
    return {text, is_indented ? End::kIndentedNumber : End::kLoneNumber, "start", text};
  const std::size_t gap = all_digits(text) ? kNoPlace : text.find_last_of(kMoveSeparators);
  if (gap == kNoPlace) return {text};

  const std::string_view last = text.substr(gap + 1);
  std::string_view head = trim(text.substr(0, gap));
  const bool after_comma = !is_blank(text[gap]) || head.ends_with(',') || head.ends_with(';');
  if (head.ends_with(',') || head.ends_with(';')) head = trim(head.substr(0, head.size() - 1));
  if (head.empty() || last.empty() || head == "1." || last.find("E+") != kNoPlace) return {text};
  const bool is_list = !all_digits(head) && head.find_first_of(kMoveSeparators) != kNoPlace &&
                       !head.ends_with('"') && !head.ends_with(']');
  if (const auto analysis = is_list ? split_analysis(text, board) : std::nullopt) return *analysis;

  const auto ending = [&](End end) { return SplitLine{text, end, unwrapped(head), last}; };
  if (is_inexact_score(last) || (!is_digit(last.back()) && parse_outcome(last)))
    return ending(End::kLabel);
  if (!is_list && !is_one_column(head, board))
    return ending(may_be_position(head, last, board) ? End::kSuspect : End::kLabel);
  if (!parse_whole_number(last)) return {text, End::kNothing, head, last};
  const bool is_set_apart = is_list && (head.find(*head.end()) == kNoPlace ||
                                        (!after_comma && head.find(',') != kNoPlace));
  if (!all_digits(last) || is_set_apart) return ending(End::kLabel);
  if (head.starts_with("1.")) return {text};
  if (!is_list && parse_whole_number(last) > win_score(board, 0)) return ending(End::kSuspect);
  return ending(is_list || after_comma ? End::kLastOfList : End::kSecondWord);
}

bool is_inexact_score(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots != kNoPlace)
    return parse_number<int>(text.substr(0, dots)) && parse_number<int>(text.substr(dots + 2));
  return text == "?" || (text.starts_with('~') && parse_number<int>(text.substr(1)));
}

}  // namespace fourfold::core
