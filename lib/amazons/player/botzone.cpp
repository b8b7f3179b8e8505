#include "amazons/player/player.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core::amazons {
namespace {

constexpr int kSize = 8;
constexpr std::size_t kNumbersInMove = 6;

/// Empty at the end of the input.
std::vector<int> read_numbers(Player& player) {
  std::vector<int> numbers;
  for (std::string line; numbers.empty() && player.receive(line);) {
    for (const std::string_view word : split(line, " \t")) {
      const auto number = parse_number<int>(word);
      if (!number) throw InputError(quote(word) + " is not a whole number");
      numbers.push_back(*number);
    }
  }
  return numbers;
}

void play_request(Player& player, const std::vector<int>& numbers) {
  if (numbers.empty()) throw InputError("the input ends before the turn's last request");
  if (player.game.moves().empty() && numbers == std::vector(kNumbersInMove, -1)) return;
  if (numbers.size() != kNumbersInMove ||
      std::ranges::any_of(numbers, [](int at) { return at < 0 || at >= kSize; }))
    throw InputError("a move is six numbers from 0 to 7");
  player.play({square_at(numbers[1], numbers[0]), square_at(numbers[3], numbers[2]),
               square_at(numbers[5], numbers[4])});
}

/// A turn's number is followed by the whole game so far.
void replay_game(Player& player, const std::vector<int>& turn) {
  if (turn.size() != 1 || turn[0] < 1 || turn[0] > kSquares)
    throw InputError("expected the number of the turn");
  player.game = Game(State(kSize, kBlack));
  for (int request = 0; request < 2 * turn[0] - 1; ++request)
    play_request(player, read_numbers(player));
}

std::string botzone_answer(Player& player) {
  if (player.game.now().is_over()) return "-1 -1 -1 -1 -1 -1";
  const auto [from, to, arrow] = player.play_best_move();
  return fmt::format("{} {} {} {} {} {}", column_of(from), row_of(from), column_of(to), row_of(to),
                     column_of(arrow), row_of(arrow));
}

}  // namespace

void play_botzone(Player& player) try {
  for (replay_game(player, read_numbers(player));;) {
    player.send(botzone_answer(player) + "\n>>>BOTZONE_REQUEST_KEEP_RUNNING<<<\n");
    const std::vector<int> numbers = read_numbers(player);
    if (numbers.empty()) return;
    // A bot that was kept running gets only the last move.
    numbers.size() > 1 ? play_request(player, numbers) : replay_game(player, numbers);
  }
} catch (const InputError& error) {
  throw InputError(fmt::format("line {}: {}", player.lines_received(), error.what()));
}

}  // namespace fourfold::core::amazons
