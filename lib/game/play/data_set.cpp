#include "game/play/data_set.hpp"

#include <set>

#include "game/connect4/tactics.hpp"
#include "game/play/choose_move.hpp"
#include "game/play/dice.hpp"
#include "plumbing/base/parsing.hpp"

namespace fourfold::core {
namespace {

// Good players would repeat a few games, so they open at random and now and then stray.
constexpr int kRandomOpening = 4;
constexpr int kMovesPerStray = 8;
/// Positions of one game are much alike.
constexpr std::size_t kPositionsPerGame = 3;
/// After so many draws in a row that were of no use, what is still missing counts as not there.
constexpr std::uint64_t kFruitlessDraws = 20'000;
constexpr std::uint64_t kLargestRound = 4096;

struct Drawn {
  Moves moves;
  Position position;
  int outcome = 0;
};

/// Keeps the kinds of positions equal in number, as far as each can be found.
class Quotas {
 public:
  Quotas(const Recipe& recipe, Board board) : balance_(recipe.balance) {
    const PlyRange plies = recipe.sampling.plies_on(board);
    for (int ply = plies.first; ply <= plies.last && ply < board.cells(); ++ply) {
      for (const int outcome : {-1, 0, 1}) room_[kind_of(ply, outcome)] = 0;
    }
    share_out(recipe.count);
  }

  [[nodiscard]] bool has_room(int ply, int outcome) const {
    const auto found = room_.find(kind_of(ply, outcome));
    return found != room_.end() && found->second > 0;
  }
  void take(int ply, int outcome) { --room_[kind_of(ply, outcome)]; }

  /// Gives what the unfilled kinds lack to the filled ones. False if none is filled.
  bool give_up_unfilled() {
    std::uint64_t missing = 0;
    for (const auto& [kind, room] : room_) missing += room;
    std::erase_if(room_, [](const auto& entry) { return entry.second > 0; });
    share_out(missing);
    return !room_.empty();
  }

 private:
  using Kind = std::pair<int, int>;

  [[nodiscard]] Kind kind_of(int ply, int outcome) const {
    return {balance_.by_ply ? ply : 0, balance_.by_outcome ? outcome : 0};
  }

  void share_out(std::uint64_t count) {
    std::uint64_t kinds_left = room_.size();
    for (auto& [kind, room] : room_) count -= room = count / kinds_left--;
  }

  Balance balance_;
  std::map<Kind, std::uint64_t> room_;
};

class DataSet {
 public:
  DataSet(Solver& solver, const Recipe& recipe, const Observer& observer)
      : solver_(solver),
        recipe_(recipe),
        board_(solver.options().board),
        sampler_(board_, recipe.sampling),
        quotas_(recipe, board_),
        report_([this, &observer](const Progress&) {
          observer({"sampling", harvest_.count, recipe_.count});
        }) {}

  /// The draws come in rounds, for the threads to share, but are judged one by one in their order.
  Harvest draw(const std::function<void(const Moves&, const Position&)>& take) {
    std::uint64_t fruitless = 0;
    while (harvest_.count < recipe_.count) {
      const auto draws = next_round(
          std::min(kLargestRound, std::max(recipe_.count - harvest_.count, fruitless / 2)));
      if (draws.empty()) break;
      for (const std::vector<Drawn>& candidates : draws) {
        ++fruitless;
        for (const Drawn& candidate : candidates) {
          if (!accept(candidate)) continue;
          take(candidate.moves, candidate.position);
          fruitless = 0;
        }
        if (fruitless < kFruitlessDraws || harvest_.count == recipe_.count) continue;
        if (!quotas_.give_up_unfilled()) return harvest_;
        harvest_.is_even = false;
        fruitless = 0;
      }
    }
    return harvest_;
  }

 private:
  std::vector<std::vector<Drawn>> next_round(std::uint64_t size) {
    std::vector<std::vector<Drawn>> draws(recipe_.level ? size : 0);
    for (std::optional<Moves> moves; draws.size() < size && (moves = sampler_.next());) {
      report_({});
      const Position position(board_, *moves);
      draws.emplace_back(is_wanted(position) ? 1 : 0, Drawn{*moves, position});
    }
    if (!recipe_.level && !recipe_.balance.by_outcome) return draws;
    for_each_job(solver_, "", draws.size(), report_, [&](std::size_t job, const auto& context) {
      if (recipe_.level) draws[job] = play_game(*recipe_.level, games_ + job, context);
      for (Drawn& candidate : draws[job]) {
        // A position that is known is the only one that is refused for good, so it needs no search.
        if (recipe_.balance.by_outcome && !seen_.contains(candidate.position.folded_key()))
          candidate.outcome = solver_.score(candidate.position, {.weak = true}, context);
      }
    });
    games_ += draws.size();
    return draws;
  }

  std::vector<Drawn> play_game(int level, std::uint64_t number, const ThreadContext& context) {
    Dice dice(recipe_.sampling.seed, number);
    const std::uint64_t seed = dice.next();
    std::vector<Drawn> met;
    for (Drawn now{{}, Position(board_)}; !now.position.is_over();) {
      const int ply = now.position.stones();
      if (ply >= recipe_.sampling.plies_on(board_).first && is_wanted(now.position))
        met.push_back(now);
      if (ply == recipe_.sampling.plies_on(board_).last) break;
      const bool strays = ply < kRandomOpening || dice.below(kMovesPerStray) == 0;
      const Player mover{strays ? std::min(level, kLevelThatBlocks) : level, seed};
      now.moves.push_back(choose_move(solver_, now.position, mover, context).column);
      now.position.play(now.moves.back());
    }
    while (met.size() > kPositionsPerGame)
      met.erase(met.begin() + static_cast<int>(dice.below(met.size())));
    return met;
  }

  [[nodiscard]] bool is_wanted(const Position& position) const {
    return (recipe_.sampling.with_wins_in_one || !position.can_win_at_once()) &&
           !(recipe_.is_unforced && is_forced(position)) &&
           (recipe_.part.empty() || recipe_.splits->part_of(position) == recipe_.part);
  }

  bool accept(const Drawn& candidate) {
    const int ply = candidate.position.stones();
    if (!quotas_.has_room(ply, candidate.outcome)) return false;
    // The sampler of random games sees to that itself.
    if (recipe_.level && !seen_.insert(candidate.position.folded_key()).second) return false;
    quotas_.take(ply, candidate.outcome);
    ++harvest_.count;
    return true;
  }

  Solver& solver_;
  const Recipe& recipe_;
  Board board_;
  Sampler sampler_;
  Quotas quotas_;
  Observer report_;
  std::set<Bits> seen_;
  std::uint64_t games_ = 0;
  Harvest harvest_;
};

}  // namespace

Balance Balance::parse(std::string_view text) {
  Balance balance;
  for (const std::string_view word : split(text, ", "))
    *parse_choice<bool*>(word, {{"outcome", &balance.by_outcome}, {"ply", &balance.by_ply}}) = true;
  return balance;
}

Harvest draw_data_set(Solver& solver, const Recipe& recipe, const Observer& observer,
                      const std::function<void(const Moves&, const Position&)>& take) {
  if (recipe.level) require_level(*recipe.level);
  if (!recipe.part.empty()) {
    if (!recipe.splits) throw InputError("a part needs a split");
    recipe.splits->require_part(recipe.part);
  }
  return DataSet(solver, recipe, observer).draw(take);
}

}  // namespace fourfold::core
