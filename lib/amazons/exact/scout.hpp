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

/// Looks a few moves ahead for one thread of the solver, and counts the boards that it looks at.
class Scout {
 public:
  /// Each level looks two moves further than the one below, at some sixty times the cost.
  static constexpr int kLevels = 3;

  explicit Scout(
      const Evaluator& evaluator = Evaluator(), Heartbeat heartbeat = [] {})
      : evaluator_(evaluator), heartbeat_(std::move(heartbeat)) {}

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

  /// Ranks some moves again, by looking ahead from each.
  void refine(const Bitboards<>& board, std::span<Candidate> moves, int level) {
    for (auto& [move, prospect, rank] : moves) {
      const auto [odds, cost] = look_ahead(board.after(move), level);
      prospect = {std::lerp(prospect.odds, odds, kTrustInLook),
                  std::lerp(prospect.cost, cost, kTrustInLook)};
      rank = rank_of(prospect);
    }
    std::sort(moves.begin(), moves.end());
  }

  /// A better guess than the networks' own, from their guesses two moves further on.
  /// The waiter must answer every move. It is as safe as against the most dangerous, and pays for
  /// them all. The more harmless a move looks, the more of its like it stands for.
  Prospect look_ahead(const Bitboards<>& board, int level = 0) {
    heartbeat_();
    if (wins_at_once(board, killers_)) return {-kCertain, 0};
    std::vector<Candidate>& moves = moves_[level];
    list(board, moves);
    judge(board, moves);
    std::ranges::sort(moves, std::greater(), [](const Candidate& it) { return it.prospect.odds; });
    float odds = kCertain;
    float nodes = 1;
    for (std::size_t first = 0, alike = 0; first < moves.size(); first += alike) {
      alike = std::min(moves.size() - first, first < kDangerousMoves ? 1 : 1 + first / 3);
      const Prospect answer = movers_prospect(board.after(moves[first + alike / 2].move), level);
      odds = std::min(odds, answer.odds);
      nodes += static_cast<float>(alike) * std::exp(answer.cost);
    }
    return {odds, std::log(nodes)};
  }

  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  /// Of an opponent's moves, this many of the most dangerous are all looked at.
  static constexpr std::size_t kDangerousMoves = 8;
  /// Above the lowest level, so many of the best answers are looked into, unless they are cheap.
  static constexpr std::size_t kAnswersRefined = 3;
  static constexpr float kCheap = 8;
  static constexpr float kTrustInLook = 0.75F;
  static constexpr float kHighestCost = 60;

  void judge(const Bitboards<>& board, std::span<Candidate> moves) {
    nodes_ += moves.size();
    evaluator_.foresee(board, moves);
    for (Candidate& candidate : moves) candidate.rank = rank_of(candidate.prospect);
  }

  /// The mover's best odds, and the cost by way of its best move.
  Prospect movers_prospect(const Bitboards<>& board, int level) {
    if (wins_at_once(board, killers_)) return {kCertain, 0};
    list(board, replies_[level]);
    std::span<Candidate> replies = replies_[level];
    if (replies.empty()) return {-kCertain, 0};
    judge(board, replies);
    if (level > 0) {
      const auto few = replies.first(std::min(replies.size(), kAnswersRefined));
      std::partial_sort(replies.begin(), few.end(), replies.end());
      if (few[0].prospect.cost > kCheap) refine(board, replies = few, level - 1);
    }
    float odds = -kCertain;
    for (const Candidate& reply : replies) odds = std::max(odds, reply.prospect.odds);
    const Prospect best = std::min_element(replies.begin(), replies.end())->prospect;
    const float tries = 1 + chance_of(-best.odds);
    return {odds, std::log(static_cast<float>(replies_[level].size()) +
                           tries * std::exp(std::min(best.cost, kHighestCost)))};
  }

  Evaluator evaluator_;
  Heartbeat heartbeat_;
  std::uint64_t nodes_ = 0;
  Killers killers_;
  std::array<std::vector<Candidate>, kLevels> moves_;
  std::array<std::vector<Candidate>, kLevels> replies_;
};

}  // namespace fourfold::core::amazons
