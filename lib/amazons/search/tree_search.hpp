#pragma once

#include <memory>

#include "amazons/search/search.hpp"

namespace fourfold::core::amazons {

/// Monte-Carlo tree search, with a level for the queen's move and one for the arrow, and the static
/// evaluation in place of games played out. All threads grow one tree.
std::unique_ptr<Search> make_tree_search(const SearchSetup& setup);

}  // namespace fourfold::core::amazons
