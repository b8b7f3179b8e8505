#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bookgen/convert.hpp"
#include "cli/machine_options.hpp"
#include "common/position_options.hpp"
#include "jobs/shard.hpp"

namespace fourfold {

struct BookgenOptions {
  enum class Command { kGenerate, kDryRun, kInfo, kDump, kConvert, kMerge, kSample };

  Command command = Command::kGenerate;
  MachineOptions machine;
  Dialect dialect;
  std::vector<std::string> files;
  std::string output;

  std::optional<int> ply;
  std::vector<std::string> roots;
  bool weak = false;
  std::vector<std::string> books;
  std::optional<Shard> shard;

  Conversion conversion;
  std::uint64_t count = 0;
  SampleOptions sample;

  bool has_own_threads = false;
  int most_default_threads = kMostThreads;

  /// The defaults then leave room for the other ranks on this machine.
  void share_machine(int ranks, int own_cores) {
    machine.share_among(ranks);
    most_default_threads = own_cores;
  }
  [[nodiscard]] int threads() const {
    return has_own_threads ? machine.threads() : std::min(machine.threads(), most_default_threads);
  }
};

/// Nothing if only help was asked for.
std::optional<BookgenOptions> parse_options(int argc, char** argv, Console& console);

}  // namespace fourfold
