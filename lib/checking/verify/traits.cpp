#include "checking/verify/traits.hpp"

#include <array>

#include "game/connect4/lines.hpp"
#include "game/connect4/tactics.hpp"
#include "game/play/best_move.hpp"

namespace fourfold::core {
namespace {

enum Trait {
  kEvenPly,
  kOddPly,
  kLoss,
  kDraw,
  kWin,
  kVertical,
  kHorizontal,
  kDiagonal,
  kNegated,
  kOneTooLow,
  kOneTooHigh,
  kOffByOne,
  kRightOutcome,
  kTraits,
};

constexpr std::array<const char*, kTraits> kPhrases{
    "only at even plies, where the first player moves",
    "only at odd plies, where the second player moves",
    "only where the side to move loses",
    "only in draws",
    "only where the side to move wins",
    "only where the winning line is vertical",
    "only where the winning line is horizontal",
    "only where the winning line is a diagonal",
    "the score is always negated",
    "the score is always off by one, and too low",
    "the score is always off by one, and too high",
    "the score is always off by one",
    "the outcome is always right, and only its distance is wrong"};

/// Fewer may well be alike by chance. An error has less of that than a position.
constexpr std::uint64_t kFewestForPosition = 6;
constexpr std::uint64_t kFewestForError = 3;

}  // namespace

Traits traits_of(const Position& position, std::optional<int> score) {
  Traits traits;
  traits.set(kEvenPly + position.stones() % 2);
  if (score) traits.set(kDraw + outcome_of(*score));
  return traits;
}

Traits traits_of_error(int right, int given, bool weak) {
  Traits traits;
  traits[kNegated] = given == -right;
  if (weak) return traits;
  traits[kOneTooLow] = given == right - 1;
  traits[kOneTooHigh] = given == right + 1;
  traits[kOffByOne] = traits[kOneTooLow] || traits[kOneTooHigh];
  traits[kRightOutcome] = outcome_of(given) == outcome_of(right);
  return traits;
}

Traits traits_of_ending(Solver& solver, Position position, const ThreadContext& context) {
  Budget unlimited;
  int score = solver.score(position, {}, context);
  if (score == 0) return {};
  for (; !position.is_over() && !position.can_win_at_once(); score = -score)
    position.play(best_move(solver, position, score, false, unlimited, context).value());

  std::vector<Bits> winners{position.waiter()};
  for (const int column : winning_moves(position))
    winners.push_back(position.after(column).waiter());
  const int stride = position.board().stride();
  Traits traits;
  for (const auto& [step, trait] : {std::pair{1, kVertical},
                                    {stride, kHorizontal},
                                    {stride - 1, kDiagonal},
                                    {stride + 1, kDiagonal}}) {
    for (const Bits stones : winners) {
      if (filled_lines(stones, step, position.board().line_length()).wholly != 0) traits.set(trait);
    }
  }
  return traits;
}

void CommonTraits::add_failure(Traits traits) {
  of_failures_ &= traits;
  ++failures_;
}

std::vector<std::string> CommonTraits::describe() const {
  Traits telling = of_inputs_.all() ? of_failures_ : of_failures_ & ~of_inputs_;
  if (telling[kOneTooLow] || telling[kOneTooHigh]) telling.reset(kOffByOne);
  std::vector<std::string> phrases;
  for (int trait = 0; trait < kTraits; ++trait) {
    if (telling[trait] && failures_ >= (trait < kNegated ? kFewestForPosition : kFewestForError))
      phrases.emplace_back(kPhrases[trait]);
  }
  return phrases;
}

}  // namespace fourfold::core
