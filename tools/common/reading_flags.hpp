#pragma once

// The flags that say how to read a file of positions, which every tool has.

#include "files/records/read_options.hpp"
#include "plumbing/cli/command_line.hpp"

namespace fourfold::core {

/// The flags that settle what the library finds wrong or unclear in its input.
const std::vector<Remedy>& input_remedies();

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

}  // namespace fourfold::core
