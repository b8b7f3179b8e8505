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
  void share_machine(int processes, int own_cores) { share_ = {processes, own_cores}; }

  [[nodiscard]] int threads() const;
  /// Throws MemoryError if more was asked for than there is.
  [[nodiscard]] std::size_t memory() const;

 private:
  struct Share {
    int processes;
    int cores;
  };

  [[nodiscard]] Share share() const;

  std::optional<int> threads_;
  std::optional<std::size_t> memory_;
  std::optional<Share> share_;
};

}  // namespace fourfold::core
