#pragma once

#include "options.hpp"

namespace fourfold::amazons {

/// `play`, `gtp`, `botzone` and `player`.
void run_game(const Options& options, Console& console);
void run_analysis(const Options& options, Console& console);
void run_match(const Options& options, Console& console);

}  // namespace fourfold::amazons
