#include "amazons/player/botzone.hpp"

#include <algorithm>

#include "amazons/notation/move_text.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core::amazons {
namespace {

constexpr int kSize = 8;
constexpr std::size_t kNumbersInMove = 6;

class BotzoneGame {
 public:
  explicit BotzoneGame(const Player& player) : player_(player) {}

  void run() {
    try {
      while (read_requests()) answer();
    } catch (const InputError& error) {
      throw InputError(fmt::format("line {}: {}", line_, error.what()));
    }
  }

 private:
  /// A turn's number brings the whole game so far; a bot that was kept running gets one move.
  bool read_requests() {
    const std::vector<int> numbers = read_numbers();
    if (numbers.empty() && has_begun_) return false;
    if (numbers.size() > 1 && has_begun_) {
      play(numbers);
      return true;
    }
    if (numbers.size() != 1 || numbers[0] < 1 || numbers[0] > kSquares)
      throw InputError("expected the number of the turn");
    has_begun_ = true;
    game_ = Game(State(kSize, kBlack));
    for (int request = 0; request < 2 * numbers[0] - 1; ++request) play(read_numbers());
    return true;
  }

  /// Empty at the end of the input.
  std::vector<int> read_numbers() {
    std::vector<int> numbers;
    for (std::string line; numbers.empty() && player_.channel.receive(line);) {
      ++line_;
      for (const std::string_view word : split(line, " \t")) {
        const auto number = parse_number<int>(word);
        if (!number) throw InputError(quote(word) + " is not a whole number");
        numbers.push_back(*number);
      }
    }
    return numbers;
  }

  void play(const std::vector<int>& numbers) {
    if (numbers.empty()) throw InputError("the input ends before the turn's last request");
    if (game_.moves().empty() && numbers == std::vector(kNumbersInMove, -1)) return;
    if (numbers.size() != kNumbersInMove ||
        std::any_of(numbers.begin(), numbers.end(), [](int at) { return at < 0 || at >= kSize; })) {
      throw InputError("a move is six numbers from 0 to 7");
    }
    play_checked(game_, {square_at(numbers[1], numbers[0]), square_at(numbers[3], numbers[2]),
                         square_at(numbers[5], numbers[4])});
    player_.on_change(game_);
  }

  void answer() {
    std::string text = "-1 -1 -1 -1 -1 -1";
    if (!game_.now().is_over()) {
      const Move move = player_.best_move(game_.now());
      game_.play(move);
      text = fmt::format("{} {} {} {} {} {}", column_of(move.from), row_of(move.from),
                         column_of(move.to), row_of(move.to), column_of(move.arrow),
                         row_of(move.arrow));
    }
    player_.channel.send(text + "\n>>>BOTZONE_REQUEST_KEEP_RUNNING<<<\n");
    player_.on_change(game_);
  }

  const Player& player_;
  Game game_;
  int line_ = 0;
  bool has_begun_ = false;
};

}  // namespace

void play_botzone(const Player& player) { BotzoneGame(player).run(); }

}  // namespace fourfold::core::amazons
