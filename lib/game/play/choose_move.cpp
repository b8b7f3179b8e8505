#include "game/play/choose_move.hpp"

#include <array>

#include "game/connect4/tactics.hpp"
#include "game/play/best_move.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

struct Skill {
  int depth = 0;  ///< 0 for a random move.
  int noise = 0;
  int solves_from = 0;  ///< With so many empty cells or fewer, it plays perfectly.
};

/// bench/tournament.py shows that each level beats the one below.
constexpr std::array<Skill, kPerfectLevel + 1> kSkills{{
    {},
    {},
    {},
    {.depth = 1, .noise = 100},
    {.depth = 2, .noise = 50},
    {.depth = 4, .noise = 40},
    {.depth = 6, .noise = 24},
    {.depth = 8, .noise = 12},
    {.depth = 8, .noise = 4, .solves_from = 26},
    {.depth = 10, .noise = 4, .solves_from = 32},
    {.depth = Board::kMaxBits, .solves_from = Board::kMaxBits},
}};

// The shares of a limit by which each step must end. The rest is a margin for the answer.
constexpr double kShareForScore = 0.55;
constexpr double kShareForMove = 0.7;
constexpr double kShareForLookahead = 0.9;

class Turn {
 public:
  Turn(Solver& solver, const Position& position, const Player& player, const ThreadContext& context)
      : solver_(solver), position_(position), player_(player), context_(context) {}

  Choice choose() {
    const Skill skill = kSkills[player_.level];
    if (position_.empty_cells() <= skill.solves_from) {
      if (const auto choice = choose_by_proof()) return *choice;
    }
    if (player_.level >= kLevelThatWins && position_.can_win_at_once())
      return chosen(winning_moves(position_)[0], Basis::kProven);
    if (player_.level < kLevelThatBlocks) return at_random(position_.legal_moves());
    if (!has_safe_move(position_)) return chosen(last_stand(), Basis::kProven);
    if (skill.depth == 0) return at_random(non_losing_moves(position_));
    const Choice found = look_ahead(position_, skill.depth, skill.noise, dice_,
                                    budget_up_to(kShareForLookahead), context_.heartbeat);
    return chosen(found.column, found.basis);
  }

 private:
  /// Short of the exact score, a proof that the mover does not lose is still better than a guess.
  std::optional<Choice> choose_by_proof() {
    const Oracle* book = player_.level == kPerfectLevel ? solver_.options().book : nullptr;
    const auto stored = book != nullptr ? book->stored_move(position_) : std::nullopt;
    const bool weak = player_.weak;
    if (stored) bounds_ &= book->probe(position_);
    if (stored && (weak || !stored->is_weak)) return chosen(stored->column, Basis::kProven);

    bounds_ = solver_.solve(position_, {.weak = weak}, budget_up_to(kShareForScore), context_);
    const bool is_settled = bounds_.is_settled(weak);
    if (is_settled || (bounds_.lower >= 0 && !stored)) {
      const auto column = move_that_keeps(solver_, position_, bounds_.lower, weak,
                                          budget_up_to(kShareForMove), context_);
      if (column) return chosen(*column, is_settled ? Basis::kProven : Basis::kEvaluated);
    }
    return stored ? std::optional(chosen(stored->column, Basis::kEvaluated)) : std::nullopt;
  }

  /// All moves lose at once. Blocking one threat at least leaves the opponent room for a slip.
  [[nodiscard]] int last_stand() const {
    const Bits dangers = threats_of(position_, position_.waiter());
    const Moves moves = position_.legal_moves();
    for (const int column : moves) {
      if ((position_.after(column).occupied() & dangers) != 0) return column;
    }
    return moves[0];
  }

  Budget& budget_up_to(double share) {
    budget_.seconds = share * player_.seconds;
    budget_.nodes = static_cast<std::uint64_t>(share * static_cast<double>(player_.nodes));
    return budget_;
  }

  [[nodiscard]] Choice at_random(const Moves& moves) {
    return chosen(moves[dice_.below(moves.size())], Basis::kRandom);
  }

  [[nodiscard]] Choice chosen(int column, Basis basis) const {
    return {column, basis, bounds_, budget_.nodes_spent};
  }

  Solver& solver_;
  const Position& position_;
  const Player& player_;
  const ThreadContext& context_;
  Dice dice_{player_.seed, position_.key()};
  Bounds bounds_ = possible_scores(position_);
  Budget budget_;
};

}  // namespace

std::string_view name_of(Basis basis) {
  return basis == Basis::kProven ? "proven" : basis == Basis::kEvaluated ? "evaluated" : "random";
}

void require_level(int level) {
  if (level < 0 || level > kPerfectLevel)
    throw InputError(fmt::format("the level must be from 0 to {}, not {}", kPerfectLevel, level));
}

Choice choose_move(Solver& solver, const Position& position, const Player& player,
                   const ThreadContext& context) {
  require_level(player.level);
  if (position.is_over()) throw InputError("the game is over");
  return Turn(solver, position, player, context).choose();
}

}  // namespace fourfold::core
