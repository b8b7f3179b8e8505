#pragma once

#include <cmath>

#include "amazons/eval/evaluator.hpp"

namespace fourfold::core::amazons {

/// The odds of a result that is known.
constexpr float kCertain = 12;

inline float chance_of(float odds) { return 1 / (1 + std::exp(-odds)); }

/// The lower the better: about the logarithm of the nodes that are spent for each success.
inline float rank_of(Prospect prospect) {
  constexpr float kWeightOfRisk = 1.3F;  // A failure costs somewhat more than a success would have.
  const auto [odds, cost] = prospect;
  // Close to minus the logarithm of the chance, and quicker.
  return cost + kWeightOfRisk * (std::sqrt(odds * odds + 2) - odds) / 2;
}

/// Looks a move or two ahead for one thread of the solver, and counts the boards that it looks at.
class Scout {
 public:
  explicit Scout(const Evaluator& evaluator = Evaluator()) : evaluator_(evaluator) {}

  bool wins_at_once(const Bitboards<>& board, Killers& killers) {
    ++nodes_;
    return evaluator_.wins_at_once(board, killers);
  }

  /// Replaces `moves` by all the mover's, with no prospects yet.
  static void list(const Bitboards<>& board, std::vector<Candidate>& moves) {
    moves.clear();
    const auto narrow = narrowed(board);
    return narrow ? narrow->list_moves(moves) : board.list_moves(moves);
  }

  /// Gives each move its prospect and its rank, and puts the best first.
  void rank(const Bitboards<>& board, std::span<Candidate> moves) {
    judge(board, moves);
    std::sort(moves.begin(), moves.end());
  }

  /// A better guess than the networks' own, from their guesses two moves further on.
  /// The waiter must answer every move. It is as safe as against the most dangerous, and pays for
  /// them all. The more harmless a move looks, the more of its like it stands for.
  Prospect look_ahead(const Bitboards<>& board) {
    if (wins_at_once(board, killers_)) return {-kCertain, 0};
    list(board, moves_);
    judge(board, moves_);
    std::sort(moves_.begin(), moves_.end(), [](const Candidate& a, const Candidate& b) {
      return a.prospect.odds > b.prospect.odds;
    });
    float odds = kCertain;
    float nodes = 1;
    for (std::size_t first = 0, alike = 0; first < moves_.size(); first += alike) {
      alike = std::min(moves_.size() - first, first < kDangerousMoves ? 1 : 1 + first / 3);
      const Prospect answer = movers_prospect(board.after(moves_[first + alike / 2].move));
      odds = std::min(odds, answer.odds);
      nodes += static_cast<float>(alike) * std::exp(answer.cost);
    }
    return {odds, std::log(nodes)};
  }

  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  /// Of an opponent's moves, this many of the most dangerous are all looked at.
  static constexpr std::size_t kDangerousMoves = 8;
  static constexpr float kHighestCost = 60;

  void judge(const Bitboards<>& board, std::span<Candidate> moves) {
    nodes_ += moves.size();
    evaluator_.foresee(board, moves);
    for (Candidate& candidate : moves) candidate.rank = rank_of(candidate.prospect);
  }

  /// The mover's best odds, and the cost by way of its best move.
  Prospect movers_prospect(const Bitboards<>& board) {
    if (wins_at_once(board, killers_)) return {kCertain, 0};
    list(board, replies_);
    if (replies_.empty()) return {-kCertain, 0};
    judge(board, replies_);
    float odds = -kCertain;
    for (const Candidate& reply : replies_) odds = std::max(odds, reply.prospect.odds);
    const Prospect best = std::min_element(replies_.begin(), replies_.end())->prospect;
    const float tries = 1 + chance_of(-best.odds);
    return {odds, std::log(static_cast<float>(replies_.size()) +
                           tries * std::exp(std::min(best.cost, kHighestCost)))};
  }

  Evaluator evaluator_;
  std::uint64_t nodes_ = 0;
  Killers killers_;
  std::vector<Candidate> moves_;
  std::vector<Candidate> replies_;
};

}  // namespace fourfold::core::amazons
