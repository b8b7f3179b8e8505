#pragma once

#include "amazons/exact/solver.hpp"
#include "amazons/search/move_table.hpp"
#include "amazons/search/tree.hpp"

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

// The two ways to find a move. The game must not be over. Under any limits they find one.

/// Monte-Carlo tree search, with a level for the queen's move and one for the arrow, and the static
/// evaluation in place of games played out. All threads grow one tree.
Analysis tree_search(const State& state, const Limits& limits, const SearchSetup& setup,
                     Tree& tree);
/// Iterative deepening, with history ordering and a table. Threads divide the root's moves.
Analysis alpha_beta(const State& state, const Limits& limits, const SearchSetup& setup,
                    MoveTable& table);

/// Finds moves: exactly where little is still fought over, and otherwise by a search.
class Engine {
 public:
  explicit Engine(const SearchSetup& setup = {});

  /// Returns within `limits.seconds`, given a millisecond or two for finding any move at all.
  Analysis analyse(const State& state, Limits limits);

 private:
  /// Nothing if the squares that are fought over cannot be solved within the limits.
  std::optional<Analysis> solve(const State& state, Squares contested, const Limits& limits);
  /// All the territories of the side to move.
  Filling fill_territories(const State& state, const Limits& limits, std::uint64_t& nodes);

  SearchSetup setup_;
  Solver solver_;
  // Only the one that its method needs.
  std::optional<Tree> tree_;
  std::optional<MoveTable> table_;
};

/// The empty squares of the regions that have queens of both sides.
Squares contested_squares(const State& state);

}  // namespace fourfold::core::amazons
