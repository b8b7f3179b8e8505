#include "solving/review_text.hpp"

#include "game/notation/drawing.hpp"
#include "plumbing/base/format.hpp"
#include "solving/fields.hpp"
#include "solving/picture.hpp"

namespace fourfold::core {

std::string describe_review(const Review& review, Board board, bool weak, bool zero_based) {
  const int first_column = zero_based ? 0 : 1;
  std::string text = fmt::format("At the start: {}.\nply  move  score  result\n",
                                 describe_result(Position(board), review.start, weak));
  for (const ReviewedMove& move : review.moves) {
    text += fmt::format("{:>3}  {} {:<2}  {:>5}  {}", move.position.stones() + 1,
                        player_name(move.position.first_player_moves()), move.column + first_column,
                        format_value(move.after),
                        describe_result(move.position.after(move.column), -move.after, weak));
    if (const Mistake mistake = move.mistake.value_or(Mistake::kNone); mistake != Mistake::kNone) {
      text += fmt::format("  {} {}", is_blunder(mistake) ? "??" : "? ", describe(mistake));
      if (const auto& best = move.before.best) {
        text += fmt::format("; better was {} (score {})", *best + first_column,
                            move.before.value.bounds.lower);
      }
    }
    text += '\n';
  }
  return text;
}

}  // namespace fourfold::core
