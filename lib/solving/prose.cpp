#include "solving/prose.hpp"

#include "game/notation/drawing.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

/// The board with the score of each column, which the question must ask for.
std::string picture_of(const Row& row, bool weak, bool colour) {
  const Position& position = row.record.position;
  const bool zero_based = row.record.zero_based;
  std::vector<std::string> scores;
  int width = 3;
  for (const auto& move : row.answer.moves) {
    scores.push_back(move ? format_value(*move) : "-");
    width = std::max(width, static_cast<int>(scores.back().size()));
  }
  std::string out = fmt::format("{} {}\n", row.record.text, format_value(row.answer.value));
  out += draw_board(position, {zero_based, colour, width});
  out += ' ';
  for (const std::string& score : scores) out += fmt::format(" {:>{}}", score, width);
  out += "   score of each move\n";
  if (!position.is_over())
    out += fmt::format("{} to move. ", player_name(position.first_player_moves()));
  out += describe_result(position, row.answer.value, weak) + '.';
  if (row.answer.best)
    out += fmt::format(" Best move: {}.", *row.answer.best + (zero_based ? 0 : 1));
  return out + "\n\n";
}

/// Marks a move that changed the outcome or the length of the game, and names the better move.
std::string line_of(const ReviewedMove& move, int first_column, bool weak) {
  std::string text =
      fmt::format("{:>3}  {} {:<2}  {:>5}  {}", move.position.stones() + 1,
                  player_name(move.position.first_player_moves()), move.column + first_column,
                  format_value(move.after),
                  describe_result(move.position.after(move.column), -move.after, weak));
  const Mistake mistake = move.mistake.value_or(Mistake::kNone);
  if (mistake == Mistake::kNone) return text + '\n';
  text += fmt::format("  {} {}", is_blunder(mistake) ? "??" : "? ", describe(mistake));
  if (const auto& best = move.before.best)
    text += fmt::format("; better was {} (score {})", *best + first_column,
                        move.before.value.bounds.lower);
  return text + '\n';
}

std::string review_of(const Row& row, bool weak) {
  const Record& game = row.record;
  std::string text =
      fmt::format("At the start: {}.\nply  move  score  result\n",
                  describe_result(Position(game.position.board()), row.review.start, weak));
  for (const ReviewedMove& move : row.review.moves)
    text += line_of(move, game.zero_based ? 0 : 1, weak);
  return text;
}

class ProseFormat final : public RowFormat {
 public:
  ProseFormat(const SolveRequest& request, bool colour) : request_(request), colour_(colour) {}

  void format(const Row& row, std::string& out) const override {
    if (!row.record.error.empty()) return void(out += "# " + row.record.note() + "\n\n");
    const bool weak = request_.question.query.weak;
    if (request_.show) return void(out += picture_of(row, weak, colour_));
    const std::string review = review_of(row, weak);
    out += request_.is_one_game ? review : fmt::format("Game {}\n{}\n", row.record.text, review);
  }

 private:
  const SolveRequest& request_;
  bool colour_;
};

}  // namespace

std::string describe_result(const Position& position, const Value& value, bool weak) {
  const Bounds bounds = value.bounds;
  const auto winner = [&](int score) {
    return player_name(position.first_player_moves() == (score > 0));
  };
  if (position.is_lost()) return fmt::format("{} has won", winner(-1));
  if (position.is_over()) return "The game is drawn";
  if (bounds == Bounds::exactly(0)) return "It is a draw with best play";
  if (bounds.is_exact() && !weak) {
    const int moves = (plies_left(position, bounds.lower) + 1) / 2;
    return fmt::format("{} wins in {} move{}", winner(bounds.lower), moves, moves == 1 ? "" : "s");
  }
  if (bounds.weak().is_exact()) return fmt::format("{} wins", winner(bounds.lower));
  if (bounds.lower == 0 || bounds.upper == 0)
    return fmt::format("{} does not lose", winner(bounds.lower + bounds.upper));
  return "The result is not proven";
}

std::unique_ptr<RowFormat> make_prose_format(const SolveRequest& request, bool colour) {
  return std::make_unique<ProseFormat>(request, colour);
}

}  // namespace fourfold::core
