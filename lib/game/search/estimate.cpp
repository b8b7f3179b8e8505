#include "game/search/estimate.hpp"

#include <algorithm>

#include "game/connect4/tactics.hpp"
#include "game/search/transposition_table.hpp"

namespace fourfold::core {
namespace {

constexpr std::uint64_t kNodesPerHeartbeat = 64;
constexpr int kLargestTableBits = 16;

class LimitedSearch {
 public:
  LimitedSearch(int last_ply, int depth, const Oracle* book, Budget& budget,
                const Heartbeat& heartbeat)
      : last_ply_(last_ply),
        book_(book),
        budget_(budget),
        heartbeat_(heartbeat),
        table_(std::size_t{1} << std::min(2 * depth, kLargestTableBits)) {}

  /// The mover must have no win at once. Fails soft.
  int search(const Position& position, int alpha, int beta) {
    budget_.count_node(kNodesPerHeartbeat, heartbeat_);
    const SafeMoves moves(position);
    if (moves.all().empty()) return score_when_stuck(position);
    if (book_ != nullptr) {
      if (const Bounds stored = book_->probe(position); stored.is_exact()) return stored.lower;
    }
    if (position.stones() >= last_ply_) return roll_out(position);

    Entry& entry = table_[hash_key(position.key()) & (table_.size() - 1)];
    const Bounds known = (entry.key == position.key() ? entry.bounds : Bounds{}) &
                         Bounds{score_when_stuck(position), (position.empty_cells() - 1) / 2};
    if (known.lower >= beta || known.is_exact()) return known.lower;
    if (known.upper <= alpha) return known.upper;

    int best = -kInfiniteScore;
    for (const auto& move : moves.all()) {
      best = std::max(best, -search(position.after(move.column), -beta, -std::max(alpha, best)));
      if (best >= beta) break;
    }
    entry = {position.key(), known & Bounds{best > alpha ? best : -kInfiniteScore,
                                            best < beta ? best : kInfiniteScore}};
    return best;
  }

 private:
  struct Entry {
    Bits key = 0;
    Bounds bounds;
  };

  int last_ply_;
  const Oracle* book_;
  Budget& budget_;
  const Heartbeat& heartbeat_;
  std::vector<Entry> table_;
};

}  // namespace

std::optional<Estimate> estimate_score(const Position& position, int depth, const Oracle* book,
                                       Budget& budget, const Heartbeat& heartbeat) {
  if (const auto score = immediate_score(position)) return Estimate{*score, true};
  try {
    LimitedSearch search(position.stones() + depth, depth, book, budget, heartbeat);
    const int score = search.search(position, -kInfiniteScore, kInfiniteScore);
    // Every rollout lasts beyond the depth, so an earlier end is one that the search has proven.
    return Estimate{score, plies_left(position, score) <= depth};
  } catch (const Budget::Spent&) {
    return std::nullopt;
  }
}

}  // namespace fourfold::core
