#pragma once

#include "amazons/eval/evaluator.hpp"
#include "amazons/state/limits.hpp"

namespace fourfold::core::amazons {

struct Analysis {
  std::vector<Move> line;  ///< From the best move on; empty if the game is over.
  Value value = 0;
  bool is_exact = false;
  int depth = 0;
  std::uint64_t nodes = 0;
};

enum class Method {
  kTreeSearch,
  kAlphaBeta,  ///< Below the root it tries only the moves that look best.
  kFullWidth,  ///< Alpha-beta with every move, so the value is that of plain minimax.
};

struct SearchSetup {
  Evaluator evaluator{};
  Method method = Method::kTreeSearch;
  int threads = 1;
  std::size_t memory = std::size_t{64} << 20;
};

class MoveTable;
class Tree;

// The two ways to find a move. The game must not be over. Under any limits they find one.

/// Monte-Carlo tree search, with a level for the queen's move and one for the arrow, and the static
/// evaluation in place of games played out. All threads grow one tree.
Analysis tree_search(const State& state, const Limits& limits, const SearchSetup& setup,
                     Tree& tree);
/// Iterative deepening, with history ordering and a table. Threads divide the root's moves.
Analysis alpha_beta(const State& state, const Limits& limits, const SearchSetup& setup,
                    MoveTable& table);

}  // namespace fourfold::core::amazons
