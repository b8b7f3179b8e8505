#pragma once

#include <cstdint>
#include <vector>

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

/// One of the ways to find a move. The game must not be over.
class Search {
 public:
  virtual ~Search() = default;
  virtual Analysis analyse(const State& state, const Limits& limits) = 0;
};

struct SearchSetup {
  Evaluator evaluator{};
  int threads = 1;
  std::size_t memory = std::size_t{64} << 20;
};

}  // namespace fourfold::core::amazons
