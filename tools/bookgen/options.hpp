#pragma once

#include <optional>
#include <string>
#include <vector>

#include "books/bookgen/convert.hpp"
#include "common/position_options.hpp"
#include "game/play/data_set.hpp"
#include "plumbing/cli/machine_options.hpp"
#include "plumbing/jobs/shard.hpp"

namespace fourfold::core {

struct BookgenOptions {
  /// One of the `run_` functions of commands.hpp.
  void (*command)(const BookgenOptions&, Console&) = nullptr;
  MachineOptions machine;
  Dialect dialect;
  ReadingFlags input;
  std::vector<std::string> files;
  std::string output;

  std::optional<int> ply;
  std::vector<std::string> roots;
  bool weak = false;
  std::uint64_t cost = 0;
  std::vector<std::string> books;
  std::optional<Shard> shard;

  Conversion conversion;
  Recipe recipe;
};

/// Nothing if only help was asked for.
std::optional<BookgenOptions> parse_options(int argc, char** argv, Console& console);

}  // namespace fourfold::core
