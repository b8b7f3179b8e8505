#include "amazons/player/player.hpp"
#include "files/formats/json.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core::amazons {
namespace {

constexpr const char* kBoardMessage = "cosc322.game-state.board";
constexpr const char* kStartMessage = "cosc322.game-action.start";
constexpr const char* kMoveMessage = "cosc322.game-action.move";
constexpr const char* kBoardKey = "game-state";
constexpr std::array kMoveKeys{"queen-position-current", "queen-position-next", "arrow-position"};
/// Rows and columns count from 1, and the board's array has a row and a column 0 as well.
constexpr std::size_t kStride = kLargestSize + 1;

Cell parse_message(const std::string& line) {
  std::string fault;
  try {
    Cell message = parse_json(line);
    if (const Cell* type = message.find("type"); type != nullptr && type->is_text()) return message;
  } catch (const InputError& error) {
    fault = std::string(": ") + error.what();
  }
  throw InputError(quote(line) + " is not a JSON object with a \"type\"" + fault);
}

/// Empty unless the member is a list of so many whole numbers in that range.
std::vector<int> numbers_in(const Cell& message, const char* key, std::size_t count, int least,
                            int most) {
  const Cell* list = message.find(key);
  if (list == nullptr || !list->is_list() || list->items.size() != count) return {};
  std::vector<int> numbers;
  for (const Cell& item : list->items) {
    numbers.push_back(item.is_text() ? -1 : parse_number<int>(item.text).value_or(-1));
    if (numbers.back() < least || numbers.back() > most) return {};
  }
  return numbers;
}

Square square_in(const Cell& message, const char* key) {
  const std::vector<int> pair = numbers_in(message, key, 2, 1, kLargestSize);
  if (pair.empty())
    throw InputError(fmt::format("\"{}\" must be a row and a column from 1 to 10", key));
  return square_at(kLargestSize - pair[0], pair[1] - 1);
}

State board_in(const Cell& message, Colour first) {
  const std::vector<int> cells = numbers_in(message, kBoardKey, kStride * kStride, 0, 3);
  if (cells.empty())
    throw InputError(fmt::format("\"{}\" must be 121 numbers from 0 to 3", kBoardKey));
  std::array<Squares, 4> by_code{};  // Empty, black, white, arrow.
  for (const Square square : each(kAllSquares)) {
    const std::size_t index = (kLargestSize - row_of(square)) * kStride + column_of(square) + 1;
    by_code[cells[index]] |= only(square);
  }
  return {kLargestSize, by_code[2], by_code[1], by_code[3], mover_given(by_code[3], first)};
}

std::string message_of(Move move) {
  Cell message = object_of({cell("type", kMoveMessage)});
  const std::array squares{move.from, move.to, move.arrow};
  for (std::size_t part = 0; part < squares.size(); ++part)
    message.items.push_back(
        cell(kMoveKeys[part], core::list_of(std::array{kLargestSize - row_of(squares[part]),
                                                       column_of(squares[part]) + 1})));
  return to_json(message) + '\n';
}

/// Returns whether the message shows that the game has started. The server sends other kinds too,
/// about rooms and players, and those are of no concern.
bool handle(const Cell& message, Player& player, Colour ours, Colour first) {
  const std::string& type = message.find("type")->text;
  if (type == kBoardMessage || (type == kStartMessage && message.find(kBoardKey) != nullptr)) {
    const State state = board_in(message, first);
    if (player.game.moves().empty()) player.game = Game(state);
    if (state != player.game.now()) throw InputError("the board is not that of the game so far");
  }
  if (type != kMoveMessage) return type == kStartMessage;
  if (player.game.now().mover() == ours) throw InputError("the opponent has moved out of turn");
  player.play({square_in(message, kMoveKeys[0]), square_in(message, kMoveKeys[1]),
               square_in(message, kMoveKeys[2])});
  return true;
}

}  // namespace

Colour play_tournament(Player& player, Colour ours, Colour first) try {
  const Game& game = player.game = Game(State(kLargestSize, first));
  bool has_started = false;
  for (std::string line; !game.now().is_over();) {
    if (!player.receive(line)) {
      throw FileError(fmt::format("the connection ended after {} moves, before the game did",
                                  game.moves().size()));
    }
    if (!trim(line).empty() && handle(parse_message(line), player, ours, first)) has_started = true;
    if (has_started && game.now().mover() == ours && !game.now().is_over())
      player.send(message_of(player.play_best_move()));
  }
  return opponent_of(game.now().mover());
} catch (const InputError& error) {
  throw InputError(fmt::format("message {}: {}", player.lines_received(), error.what()));
}

}  // namespace fourfold::core::amazons
