#pragma once

#include <memory>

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

/// One of the ways to find a move. The game must not be over. Under any limits it finds one.
class Search {
 public:
  virtual ~Search() = default;
  virtual Analysis analyse(const State& state, const Limits& limits) = 0;
};

/// Monte-Carlo tree search, with a level for the queen's move and one for the arrow, and the static
/// evaluation in place of games played out. All threads grow one tree.
std::unique_ptr<Search> make_tree_search(const SearchSetup& setup);
/// Iterative deepening, with history ordering and a table. Threads divide the root's moves.
std::unique_ptr<Search> make_alpha_beta(const SearchSetup& setup);

}  // namespace fourfold::core::amazons
