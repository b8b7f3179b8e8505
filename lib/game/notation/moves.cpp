#include "game/notation/moves.hpp"

#include "game/connect4/history.hpp"
#include "game/notation/boards.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

constexpr std::string_view kStart = "start";
constexpr const char* kNoMoves = "there is no position; `start` is the empty board";

/// Such as 2.25E+36, or 2,25E+36.
bool is_scientific(std::string_view text) {
  const std::size_t e = text.find_first_of("eE");
  if (e == std::string_view::npos || !is_digit(text[0])) return false;
  return text.substr(0, e).find_first_not_of("0123456789.,") == std::string_view::npos &&
         parse_number<int>(text.substr(e + 1)).has_value();
}

/// Most input is a run of digits with no fault, which needs none of a `Game`'s care.
template <class Word>
std::optional<Position> play_digits(std::string_view text, Board board, char first_column) {
  const auto cells = static_cast<Word>(board.all_cells());
  Word mover = 0;
  Word occupied = 0;
  for (const char digit : text) {
    const int column = digit - first_column;
    if (column < 0 || column >= board.width() || !is_digit(digit)) return std::nullopt;
    mover ^= occupied;
    occupied |= occupied + (Word{1} << (column * board.stride()));
    if ((occupied & ~cells) != 0) return std::nullopt;
  }
  if (board.has_line(mover) || board.has_line(mover ^ occupied)) return std::nullopt;
  return Position(board, mover, occupied);
}

/// Such as `Total` or `n/a`, as opposed to moves with a slip or for a slightly wider board.
bool is_word(std::string_view text, Board board) {
  return (is_letter(text[0]) || text[0] == '#') && std::ranges::any_of(text, [&](char c) {
           return is_letter(c) && to_lower(c) - 'a' >= board.width() + 5;
         });
}

class Game {
 public:
  Game(Board board, bool zero_based, Moves* moves)
      : position_(board), first_column_(zero_based ? 0 : 1), moves_(moves) {}

  Position play_all(std::string_view text) {
    const bool lone_ten = text == "10" && first_column_ == 1 && position_.board().width() >= 10;
    const auto is_separator = [](char c) { return is_blank(c) || c == ',' || c == ';'; };
    if (!lone_ten && std::ranges::none_of(text, is_separator)) {
      letters_ = is_letter(text[0]);
      while (!text.empty()) play(take_character(text));
      return position_;
    }
    for (const std::string_view token : split(text, kMoveSeparators)) {
      // `2.` numbers a move or a pair of moves.
      const std::size_t end = leading_digits(token);
      const bool is_numbered = end > 0 && end < token.size() && token[end] == '.' &&
                               (end + 1 == token.size() || is_letter(token[end + 1])) &&
                               text.starts_with("1.");
      if (!is_numbered || end + 1 < token.size()) play(token.substr(is_numbered ? end + 1 : 0));
    }
    if (position_.stones() == 0) throw InputError(kNoMoves);
    return position_;
  }

 private:
  /// Plays a column given as a number or a letter, or a cell such as `d1`.
  void play(std::string_view token) {
    const auto row =
        token.size() > 1 && is_letter(token[0]) ? parse_number<int>(token.substr(1)) : std::nullopt;
    const int column = column_of(row ? token.substr(0, 1) : token);
    if (!position_.has_room(column)) refuse("goes into a full column");
    if (row &&
        *row != 1 + count_bits(position_.occupied() & position_.board().column_cells(column)))
      refuse(fmt::format("is {}, but the stone lands in another row", token));
    if (position_.is_over()) refuse("");
    position_.play(column);
    if (moves_ != nullptr) moves_->push_back(column);
  }

  [[nodiscard]] int column_of(std::string_view token) const {
    const int width = position_.board().width();
    const bool letter = token.size() == 1 && is_letter(token[0]);
    std::optional<int> number;
    if (letter) {
      number = to_lower(token[0]) - 'a' + first_column_;
    } else if (is_digit(token[0])) {
      number = token.size() == 1 ? token[0] - '0' : parse_number<int>(token);
    }
    if (!number || letters_.value_or(letter) != letter)
      refuse(fmt::format("is {}, which is not a column", quote(token)));
    if (*number < first_column_) refuse("is 0, but columns count from 1", kColumnsFromZero);
    if (*number >= width + first_column_) {
      refuse(fmt::format("is column {}, and the board has {}{}", token, width,
                         first_column_ == 0 ? ", counted from 0" : ""),
             kOtherBoardSize);
    }
    return *number - first_column_;
  }

  [[noreturn]] void refuse(const std::string& fault, Cause cause = {}) const {
    if (position_.is_over()) {
      throw InputError(
          fmt::format("the game ended on move {}, but more moves follow", position_.stones()));
    }
    throw InputError(fmt::format("move {} {}", position_.stones() + 1, fault), cause);
  }

  Position position_;
  int first_column_;
  Moves* moves_;
  std::optional<bool> letters_;  // A compact list does not mix letters and digits.
};

}  // namespace

bool looks_rounded(std::string_view digits) {
  constexpr std::size_t kKept = 15;
  return digits.size() > kKept + 1 && digits.find('0') == kKept &&
         digits.find_first_not_of('0', kKept) == std::string_view::npos;
}

Position play_moves(std::string_view text, Board board, bool zero_based, Moves* moves) {
  if (moves != nullptr) moves->clear();
  if (text.empty()) throw InputError(kNoMoves);
  if (text.size() == kStart.size() && to_lower(text) == kStart) return Position(board);
  if (moves == nullptr) {
    const auto play = board.bits() <= 64 ? play_digits<std::uint64_t> : play_digits<Bits>;
    if (const auto plain = play(text, board, zero_based ? '0' : '1')) return *plain;
  }
  try {
    return Game(board, zero_based, moves).play_all(text);
  } catch (const InputError&) {
    if (is_scientific(text) || (!zero_based && looks_rounded(text)))
      throw InputError("a spreadsheet rounded the moves to a number; store the column as text");
    if (is_word(text, board)) throw InputError(quote(text) + " is not a position");
    throw;
  }
}

std::string format_moves(const Moves& moves, Board board, bool zero_based) {
  if (moves.empty()) return std::string(kStart);
  const int first_column = zero_based ? 0 : 1;
  const bool separated = board.width() + first_column > 10;
  if (moves.size() == 1 && moves[0] + first_column > 9) return {static_cast<char>('a' + moves[0])};
  std::string text;
  for (const int column : moves) {
    if (separated && !text.empty()) text += ',';
    text += std::to_string(column + first_column);
  }
  return text;
}

std::string format_position(const Position& position, bool zero_based) {
  const auto moves = find_moves_to(position);
  return moves ? format_moves(*moves, position.board(), zero_based) : format_flat(position);
}

}  // namespace fourfold::core
