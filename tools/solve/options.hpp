#pragma once

#include <optional>
#include <string>

#include "cli/machine_options.hpp"
#include "common/position_options.hpp"
#include "jobs/shard.hpp"
#include "serving.hpp"
#include "solving/row_format.hpp"

namespace fourfold::core {

struct SolveOptions {
  MachineOptions machine;
  InputOptions input;
  ServingOptions serving;
  Question question;
  std::vector<std::string> books;
  bool no_book = false;

  std::vector<Field> fields;
  OutputFormat format = OutputFormat::kText;
  std::string output;
  bool resume = false;
  Shard shard;
  std::string checkpoint;
  bool dry_run = false;

  bool show = false;
  bool describe = false;
  bool stats = false;
  bool as_pons = false;
  std::string review;         ///< One game to review as text.
  bool reviews_rows = false;  ///< The input has games to review.

  /// All that decides the rows, for `--resume` to compare.
  [[nodiscard]] std::string settings() const;
  [[nodiscard]] std::string more_settings() const;
};

/// Nothing if only help was asked for.
std::optional<SolveOptions> parse_options(int argc, char** argv, Console& console);

}  // namespace fourfold::core
