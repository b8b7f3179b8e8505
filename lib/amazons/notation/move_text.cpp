#include "amazons/notation/move_text.hpp"

#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core::amazons {
namespace {

[[noreturn]] void refuse_move(std::string_view text) {
  throw InputError(quote(text) + " is not a move such as d1-d6/g9");
}

Square take_square(std::string_view& rest, std::string_view move, Size size) {
  const std::size_t end = std::min(rest.find_first_not_of("0123456789", 1), rest.size());
  const auto rank = end > 1 ? parse_number<int>(rest.substr(1, end - 1)) : std::nullopt;
  if (!rank || !is_letter(rest[0])) refuse_move(move);
  const int column = to_lower(rest[0]) - 'a';
  if (column >= size.width || *rank < 1 || *rank > size.height) {
    throw InputError(fmt::format("{} is not on a {}x{} board", quote(rest.substr(0, end)),
                                 size.width, size.height));
  }
  rest.remove_prefix(end);
  return square_at(size.height - *rank, column);
}

std::string spelled(Move move, Size size, char first_file, char before_arrow) {
  const auto name = [&](Square square) {
    return fmt::format("{:c}{}", first_file + column_of(square), size.height - row_of(square));
  };
  return name(move.from) + '-' + name(move.to) + before_arrow + name(move.arrow);
}

bool is_move_number(std::string_view word) {
  return is_digit(word[0]) && word.ends_with('.') &&
         word.find_first_not_of("0123456789.") == std::string_view::npos;
}

}  // namespace

std::string format_move(Move move, Size size) { return spelled(move, size, 'a', '/'); }
std::string format_gtp_move(Move move, Size size) { return spelled(move, size, 'A', '-'); }

std::string format_moves(const std::vector<Move>& moves, Size size) {
  std::string text;
  for (const Move move : moves) text += (text.empty() ? "" : " ") + format_move(move, size);
  return text;
}

Move parse_move(std::string_view text, Size size) {
  std::string_view rest = trim(text);
  const auto skip = [&](std::string_view marks) {
    rest.remove_prefix(std::min(rest.find_first_not_of(marks), rest.size()));
  };
  Move move;
  move.from = take_square(rest, text, size);
  skip("- ");
  move.to = take_square(rest, text, size);
  skip("-/xX( ");
  move.arrow = take_square(rest, text, size);
  skip(")");
  if (!rest.empty()) refuse_move(text);
  return move;
}

void play_checked(Game& game, Move move) {
  const State& state = game.now();
  const std::string_view objection =
      state.is_over() ? "the game is over" : state.objection_to(move);
  if (!objection.empty()) {
    throw InputError(fmt::format("move {}, {}, is illegal: {}", game.moves().size() + 1,
                                 format_move(move, state.size()), objection));
  }
  game.play(move);
}

void play_moves(Game& game, std::string_view text) {
  if (to_lower(trim(text)) == "start") return;
  const std::size_t before = game.moves().size();
  for (const std::string_view word : split(text, " \t,;\"")) {
    if (!is_move_number(word)) play_checked(game, parse_move(word, game.now().size()));
  }
  if (game.moves().size() == before) throw InputError(quote(text) + " is no position");
}

Colour parse_colour(std::string_view text) {
  const std::string word = to_lower(text);
  if (word == "w" || word == "white") return kWhite;
  if (word == "b" || word == "black") return kBlack;
  throw InputError(quote(text) + " is neither white nor black");
}

}  // namespace fourfold::core::amazons
