#pragma once

#include "common/position_options.hpp"
#include "plumbing/cli/machine_options.hpp"
#include "solving/solve_files.hpp"

namespace fourfold::core {

/// `--serve`, and the flags that go only with it.
struct ServingOptions {
  bool is_wanted = false;
  std::string host = "127.0.0.1";
  int port = 8044;
  std::vector<std::string> origins;
};

struct SolveOptions : SolveRequest {
  MachineOptions machine;
  InputOptions input;
  ServingOptions serving;
  std::vector<std::string> books;
  bool no_book = false;
  std::string checkpoint;
  bool dry_run = false;
  bool describe = false;
  bool stats = false;

  /// The flags, in the words that checkpoints and the notes of `--resume` keep.
  [[nodiscard]] JobDescription job() const;
};

/// Throws InputError if some flags do not go together.
void check_usage(const CommandLine& command_line, const SolveOptions& options);

/// Nothing if only help was asked for.
std::optional<SolveOptions> parse_options(int argc, char** argv, Console& console);

}  // namespace fourfold::core
