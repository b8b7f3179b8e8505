#pragma once

#include <memory>

#include "amazons/search/search.hpp"

namespace fourfold::core::amazons {

enum class Breadth {
  kSelective,  ///< Below the root, only the moves that look best.
  kFull,       ///< Every move, so the value is that of plain minimax.
};

/// Iterative-deepening alpha-beta with history ordering and a table. Threads divide the root's
/// moves.
std::unique_ptr<Search> make_alpha_beta(const SearchSetup& setup, Breadth breadth);

}  // namespace fourfold::core::amazons
