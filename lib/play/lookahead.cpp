#include "play/lookahead.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "connect4/tactics.hpp"
#include "play/dice.hpp"
#include "play/evaluation.hpp"

namespace fourfold::core {
namespace {

/// A score is worth this much a point, so that neither evaluation nor noise outweighs one.
constexpr int kPoint = 4 * Evaluation::kLimit;
constexpr int kBeyondAll = kPoint * (kInfiniteScore + 1);
constexpr std::uint64_t kNodesBetweenChecks = 128;
constexpr int kMostMemoryBits = 15;

struct BudgetIsSpent {};

class HorizonSearch {
 public:
  HorizonSearch(BoardSize board, int depth, Budget& budget, const Heartbeat& heartbeat)
      : evaluate_(board),
        budget_(budget),
        heartbeat_(heartbeat),
        memory_(std::size_t{1} << std::min(3 * depth / 2, kMostMemoryBits)) {}

  /// The mover must have no win at once. Fails soft.
  int search(const Position& position, int depth, int alpha, int beta) {
    count_node();
    if (!has_safe_move(position)) return kPoint * score_when_stuck(position);
    if (depth == 0) return evaluate_(position);

    Visit& visit = memory_[Dice(0, position.key()).below(memory_.size())];
    const Visit earlier = visit.key == position.key() ? visit : Visit{};
    if (earlier.depth == depth && earlier.lower >= beta) return earlier.lower;
    if (earlier.depth == depth && earlier.upper <= alpha) return earlier.upper;

    int best = -kBeyondAll;
    int best_column = earlier.column;
    const auto try_move = [&](int column) {
      const int value = -search(position.after(column), depth - 1, -beta, -std::max(alpha, best));
      if (value > best) best_column = column;
      best = std::max(best, value);
    };
    if (earlier.column >= 0) try_move(earlier.column);
    if (best < beta) {
      const SafeMoves moves(position);
      for (const SafeMoves::Move& move : moves.all()) {
        if (best < beta && move.column != earlier.column) try_move(move.column);
      }
    }
    visit = {position.key(), depth, best_column, best > alpha ? best : -kBeyondAll,
             best < beta ? best : kBeyondAll};
    return best;
  }

 private:
  struct Visit {
    Bits key = 0;
    int depth = 0;
    int column = -1;
    int lower = -kBeyondAll;
    int upper = kBeyondAll;
  };

  void count_node() {
    if (budget_.nodes_spent >= budget_.nodes) throw BudgetIsSpent{};
    if (++budget_.nodes_spent % kNodesBetweenChecks != 0) return;
    if (budget_.watch.seconds() >= budget_.seconds) throw BudgetIsSpent{};
    heartbeat_();
  }

  Evaluation evaluate_;
  Budget& budget_;
  const Heartbeat& heartbeat_;
  std::vector<Visit> memory_;
};

struct Candidate {
  int column;
  int luck;
};

/// Moves the best candidate to the front as soon as it is found, so that a round which is cut short
/// still counts. Returns its value.
int search_round(HorizonSearch& search, const Position& position, int depth,
                 std::vector<Candidate>& candidates) {
  int best = -kBeyondAll;
  for (auto next = candidates.begin(); next != candidates.end(); ++next) {
    const int value = next->luck - search.search(position.after(next->column), depth - 1,
                                                 -kBeyondAll, next->luck - best);
    if (value <= best) continue;
    best = value;
    std::rotate(candidates.begin(), next, next + 1);
  }
  return best;
}

}  // namespace

Sighting look_ahead(const Position& position, const Lookahead& lookahead, Budget& budget,
                    const Heartbeat& heartbeat) {
  Dice dice(lookahead.seed, position.key());
  std::vector<Candidate> candidates;
  const SafeMoves moves(position);
  for (const SafeMoves::Move& move : moves.all())
    candidates.push_back({move.column, static_cast<int>(dice.below(lookahead.noise + 1))});
  if (candidates.size() == 1) return {candidates[0].column, true};

  const int last_depth = std::min(lookahead.depth, position.empty_cells());
  HorizonSearch search(position.board(), last_depth, budget, heartbeat);
  try {
    // Evaluations swing with the side that moved last, so the rounds are two plies apart.
    for (int depth = 2 - last_depth % 2; depth <= last_depth; depth += 2) {
      const int value = search_round(search, position, depth, candidates);
      // No safe move is skipped, so a win that is seen is the quickest, and a loss the slowest.
      if (std::abs(value) > kPoint / 2 || depth == position.empty_cells())
        return {candidates[0].column, true};
    }
  } catch (const BudgetIsSpent&) {
    // The first candidate is the best that is known.
  }
  return {candidates[0].column, false};
}

}  // namespace fourfold::core
