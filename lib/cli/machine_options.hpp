#pragma once

#include <cstddef>
#include <optional>

#include "cli/command_line.hpp"
#include "cli/console.hpp"

namespace fourfold {

/// `--threads`, `--memory` and `--quiet`, which every tool has.
class MachineOptions {
 public:
  void add_to(CommandLine& command_line, Console& console);
  /// The defaults then leave room for that many processes on this machine.
  void share_among(int processes) { processes_ = processes; }

  [[nodiscard]] int threads() const;
  /// Throws MemoryError if more was asked for than there is.
  [[nodiscard]] std::size_t memory() const;

 private:
  std::optional<int> threads_;
  std::optional<std::size_t> memory_;
  int processes_ = 1;
};

}  // namespace fourfold
