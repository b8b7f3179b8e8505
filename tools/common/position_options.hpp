#pragma once

// The options with which the Connect-4 tools name a board and their input.

#include <string>
#include <vector>

#include "common/reading_flags.hpp"
#include "files/records/inputs.hpp"
#include "game/connect4/sampler.hpp"
#include "plumbing/cli/command_line.hpp"
#include "plumbing/cli/console.hpp"

namespace fourfold::core {

/// `--board`, `--connect` and `--zero-based`.
void add_board_options(CommandLine& command_line, Dialect& dialect);
/// The flags that choose a board, each after a space; none for the standard one.
std::string board_flags(Board board);

/// Files, `--position`, and all that says how to read them.
struct InputOptions : ReadingFlags {
  std::vector<std::string> positions;
  std::vector<std::string> paths;

  void add_to(CommandLine& command_line);
  /// With nothing named, that is standard input.
  [[nodiscard]] std::vector<std::string> paths_to_read() const;
  /// `memory` is the most that unpacking may take.
  [[nodiscard]] Inputs open(Console& console, std::size_t memory) const;
  /// Tells a person who has named no input what the tool is waiting for.
  void greet_if_interactive(Console& console) const;
};

/// `--seed`, `--plies` and `--all`.
void add_sampling_options(CommandLine& command_line, Sampling& sampling);

}  // namespace fourfold::core
