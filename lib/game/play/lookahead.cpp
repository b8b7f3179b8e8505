#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "game/connect4/lines.hpp"
#include "game/connect4/tactics.hpp"
#include "game/play/choose_move.hpp"
#include "game/play/evaluation.hpp"

namespace fourfold::core {
namespace {

/// A score is worth this much a point, so that neither evaluation nor noise outweighs one.
constexpr int kPoint = 4 * kEvaluationLimit;
constexpr int kBeyondAll = kPoint * (kInfiniteScore + 1);
constexpr std::uint64_t kNodesBetweenChecks = 1024;
constexpr int kMostMemoryBits = 15;

bool has_bit_instructions() {
  static const bool has_them = preferred_instruction_set() != InstructionSet::kPortable;
  return has_them;
}

/// Only the value of the root's moves counts, so the order of the search is free.
template <class Word, bool kIsStandard>
class HorizonSearch {
 public:
  struct Node {
    StonesAndThreats<Word> mover;
    StonesAndThreats<Word> waiter;
    int stones;

    [[nodiscard]] Word occupied() const { return mover.stones | waiter.stones; }
  };

  HorizonSearch(Board board, int depth, Budget& budget, const Heartbeat& heartbeat)
      : board_(board),
        all_cells_(static_cast<Word>(board.all_cells())),
        bottom_row_(static_cast<Word>(board.bottom_row())),
        evaluate_(board),
        budget_(budget),
        heartbeat_(heartbeat),
        memory_bits_(std::min(depth + 3, kMostMemoryBits)),
        memory_(std::size_t{1} << memory_bits_) {
    for (int rank = 0; rank < board.width(); ++rank)
      columns_[rank] = static_cast<Word>(board.column_cells(board.central_column(rank)));
  }

  [[nodiscard]] static Node node_of(const Position& position) {
    const auto side = [&](Bits stones) {
      return StonesAndThreats<Word>{static_cast<Word>(stones),
                                    static_cast<Word>(threats_of(position, stones))};
    };
    return {side(position.mover()), side(position.waiter()), position.stones()};
  }

  /// The mover must have no win at once. Fails soft.
  int search(const Node& node, int depth, int alpha, int beta) {
    if (depth == 0) return value_of_leaf(node);
    budget_.count_node(kNodesBetweenChecks, heartbeat_);
    const Word moves = safe_moves(node);
    if (moves == 0) return value_when_stuck(node);
    if (depth > 1) return best_of(node, moves, depth, alpha, beta);
    return counts_bits_ ? best_leaf_counting_bits(node, moves, beta) : best_leaf(node, moves, beta);
  }

  /// The value of the move to `child`, which is expected to be no more than `alpha`.
  int try_to_beat(const Node& child, int depth, int alpha, int beta) {
    const int value = -search(child, depth, -alpha - 1, -alpha);
    return value > alpha && value < beta ? -search(child, depth, -beta, 1 - value) : value;
  }

 private:
  struct Visit {
    Word key = 0;
    Word move = 0;
    int depth = 0;
    int lower = -kBeyondAll;
    int upper = kBeyondAll;
  };

  [[nodiscard]] Node after(const Node& node, Word move) const {
    const Board board = evaluate_.board();
    const Word stones = node.mover.stones | move;
    const Word empty = all_cells_ & ~(stones | node.waiter.stones);
    return {{node.waiter.stones, node.waiter.threats & empty},
            {stones, completing_cells_in(stones, board.stride(), board.line_length()) & empty},
            node.stones + 1};
  }

  [[nodiscard]] Word safe_moves(const Node& node) const {
    return safe_cells_in<Word>((node.occupied() + bottom_row_) & all_cells_, node.waiter.threats);
  }

  /// The board is full, or the next ply loses.
  [[nodiscard]] int value_when_stuck(const Node& node) const {
    return -kPoint * ((board_.cells() - node.stones) / 2);
  }

  int value_of_leaf(const Node& node) {
    budget_.count_node(kNodesBetweenChecks, heartbeat_);
    return safe_moves(node) == 0 ? value_when_stuck(node)
                                 : evaluate_(node.mover, node.waiter, node.stones % 2 == 0);
  }

  int best_leaf(const Node& node, Word moves, int beta) {
    int best = -kBeyondAll;
    Word& killer = killers_[node.stones];
    for (int rank = -1; moves != 0 && best < beta; ++rank) {
      const Word move = moves & (rank < 0 ? killer : columns_[rank]);
      if (move == 0) continue;
      best = std::max(best, -value_of_leaf(after(node, move)));
      if (best >= beta) killer = move;
      moves ^= move;
    }
    return best;
  }

  /// Most of the time goes here, and a portable build has no instruction that counts bits.
#ifdef __x86_64__
  [[gnu::target("popcnt,bmi,bmi2"), gnu::flatten]]
#endif
  int best_leaf_counting_bits(const Node& node, Word moves, int beta) {
    return best_leaf(node, moves, beta);
  }

  int best_of(const Node& node, Word moves, int depth, int alpha, int beta) {
    const Word key = node.mover.stones + node.occupied() + bottom_row_;
    Visit& visit = memory_[slot_of(key)];
    const Visit earlier = visit.key == key ? visit : Visit{};
    if (earlier.depth == depth && earlier.lower >= beta) return earlier.lower;
    if (earlier.depth == depth && earlier.upper <= alpha) return earlier.upper;

    int best = -kBeyondAll;
    Word best_move = earlier.move;
    const auto try_move = [&](Word move, const Node& child) {
      const int value = best == -kBeyondAll
                            ? -search(child, depth - 1, -beta, -alpha)
                            : try_to_beat(child, depth - 1, std::max(alpha, best), beta);
      if (value > best) best_move = move;
      best = std::max(best, value);
      moves ^= move;
    };
    const Word first = earlier.move != 0 ? earlier.move : killers_[node.stones] & moves;
    if (first != 0) try_move(first, after(node, first));
    // Moves that make a threat come next.
    for (const bool wants_threat : {true, false}) {
      for (int rank = 0; rank < board_.width() && best < beta; ++rank) {
        const Word move = moves & columns_[rank];
        if (move == 0) continue;
        const Node child = after(node, move);
        if (!wants_threat || child.waiter.threats != node.mover.threats) try_move(move, child);
      }
    }
    if (best >= beta) killers_[node.stones] = best_move;
    visit = {key, best_move, depth, best > alpha ? best : -kBeyondAll,
             best < beta ? best : kBeyondAll};
    return best;
  }

  [[nodiscard]] std::size_t slot_of(Bits key) const {
    return static_cast<std::uint64_t>(key + (key >> 64)) * 0x9e3779b97f4a7c15 >>
           (64 - memory_bits_);
  }

  Board board_;
  bool counts_bits_ = has_bit_instructions();
  Word all_cells_;
  Word bottom_row_;
  std::array<Word, Board::kMaxWidth> columns_{};  // The most central first.
  std::array<Word, Board::kMaxBits> killers_{};   // By ply, the last move that refuted one.
  Evaluation<Word, kIsStandard> evaluate_;
  Budget& budget_;
  const Heartbeat& heartbeat_;
  int memory_bits_;
  std::vector<Visit> memory_;
};

struct Candidate {
  int column;
  int luck;
};

/// Moves the best candidate to the front as soon as it is found, so that a round which is cut short
/// still counts. Returns its value.
int search_round(auto& search, const Position& position, int depth,
                 std::vector<Candidate>& candidates) {
  int best = -kBeyondAll;
  for (auto next = candidates.begin(); next != candidates.end(); ++next) {
    const auto child = search.node_of(position.after(next->column));
    const int value =
        next->luck + (next == candidates.begin()
                          ? -search.search(child, depth - 1, -kBeyondAll, kBeyondAll)
                          : search.try_to_beat(child, depth - 1, best - next->luck, kBeyondAll));
    if (value <= best) continue;
    best = value;
    std::rotate(candidates.begin(), next, next + 1);
  }
  return best;
}

template <class Word, bool kIsStandard = false>
Choice deepen(const Position& position, int last_depth, std::vector<Candidate>& candidates,
              Budget& budget, const Heartbeat& heartbeat) {
  HorizonSearch<Word, kIsStandard> search(position.board(), last_depth, budget, heartbeat);
  try {
    // Evaluations swing with the side that moved last, so the rounds are two plies apart.
    for (int depth = 2 - last_depth % 2; depth <= last_depth; depth += 2) {
      const int value = search_round(search, position, depth, candidates);
      // No safe move is skipped, so a win that is seen is the quickest, and a loss the slowest.
      if (std::abs(value) > kPoint / 2 || depth == position.empty_cells())
        return {candidates[0].column, Basis::kProven};
    }
  } catch (const Budget::Spent&) {
    // The first candidate is the best that is known.
  }
  return {candidates[0].column, Basis::kEvaluated};
}

}  // namespace

Choice look_ahead(const Position& position, int depth, int noise, Dice dice, Budget& budget,
                  const Heartbeat& heartbeat) {
  std::vector<Candidate> candidates;
  const SafeMoves moves(position);
  for (const SafeMoves::Move& move : moves.all())
    candidates.push_back({move.column, static_cast<int>(dice.below(noise + 1))});
  if (candidates.size() == 1) return {candidates[0].column, Basis::kProven};
  const Board board = position.board();
  const auto search = board.bits() > 64  ? deepen<Bits>
                      : board == Board() ? deepen<std::uint64_t, true>
                                         : deepen<std::uint64_t>;
  return search(position, std::min(depth, position.empty_cells()), candidates, budget, heartbeat);
}

}  // namespace fourfold::core
