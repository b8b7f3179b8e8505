#pragma once

// The options with which the Connect-4 tools name a board and their input.

#include "files/records/inputs.hpp"
#include "game/connect4/sampler.hpp"
#include "plumbing/cli/command_line.hpp"
#include "plumbing/cli/console.hpp"

namespace fourfold::core {

/// `--board`, `--connect` and `--zero-based`.
void add_board_options(CommandLine& command_line, Dialect& dialect);
/// The flags that choose a board, each after a space; none for the standard one.
std::string board_flags(Board board);

/// The flags that settle what the library finds wrong or unclear in its input.
const std::vector<Remedy>& input_remedies();

/// The flags that say how to read a file of positions, which every tool has.
struct ReadingFlags {
  ReadOptions reading;
  bool bottom_first = false;
  std::string layout_name;
  /// Those that a run's settings do not list by themselves, as they were given.
  std::string layout_flags;

  /// All but `--board` and `--zero-based`.
  void add_reading_flags(CommandLine& command_line);
  /// The names of them all.
  [[nodiscard]] const std::vector<std::string>& reading_flags() const { return names_; }
  /// Throws InputError if some contradict each other.
  [[nodiscard]] ReadOptions read_options() const;

 private:
  void add(CommandLine& command_line, const std::string& name, const char* value,
           const std::string& help, const CommandLine::Setter& set);
  void add_place_flags(CommandLine& command_line);
  void add_meaning_flags(CommandLine& command_line);

  std::vector<std::string> names_{"--zero-based", "--one-based", "--bottom-first"};
};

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
