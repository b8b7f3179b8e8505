#pragma once

#include "options.hpp"

namespace fourfold::core::amazons {

/// The input of `analyze` and `solve`. A file that cannot be read is reported, and then told of.
PositionFiles open_positions(
    const Options& options, Console& console, std::function<void()> on_lost_file = [] {});

/// `play`, `gtp`, `botzone` and `player`.
void run_game(const Options& options, Console& console);
void run_analysis(const Options& options, Console& console);
void run_solving(const Options& options, Console& console);
void run_match(const Options& options, Console& console);

}  // namespace fourfold::core::amazons
