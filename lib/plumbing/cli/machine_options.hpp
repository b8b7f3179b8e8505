#pragma once

#include <cstddef>
#include <optional>

#include "plumbing/cli/command_line.hpp"
#include "plumbing/cli/console.hpp"

namespace fourfold::core {

/// `--threads`, `--memory`, `--quiet` and `--force`, which every tool has.
class MachineOptions {
 public:
  void add_to(CommandLine& command_line, Console& console);
  /// For ranks that have met, and so know better than their launcher what they share.
  void share_machine(int processes, int own_cores) {
    processes_ = processes;
    cores_ = own_cores;
  }

  [[nodiscard]] int threads() const;
  /// Throws MemoryError if more was asked for than there is.
  [[nodiscard]] std::size_t memory() const;

 private:
  std::optional<int> threads_;
  std::optional<std::size_t> memory_;
  std::optional<int> processes_;
  std::optional<int> cores_;
};

}  // namespace fourfold::core
