#pragma once

#include <optional>
#include <string>

#include "common/position_options.hpp"
#include "plumbing/cli/machine_options.hpp"
#include "plumbing/jobs/job_description.hpp"
#include "solving/row_format.hpp"

namespace fourfold::core {

/// `--serve`, and the flags that go only with it.
struct ServingOptions {
  bool is_wanted = false;
  std::string host = "127.0.0.1";
  int port = 8044;
  std::vector<std::string> origins;
};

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
  NamedLayout array_layout;
  bool adds_mirrors = false;
  bool resume = false;
  Shard shard;
  std::string checkpoint;
  bool dry_run = false;

  bool show = false;
  bool describe = false;
  bool stats = false;
  bool as_pons = false;
  bool fields_are_given = false;
  std::string review;         ///< One game to review as text.
  bool reviews_rows = false;  ///< The input has games to review.

  /// Whether a limit may leave a score unknown.
  [[nodiscard]] bool is_limited() const;
  [[nodiscard]] JobDescription job() const;

 private:
  [[nodiscard]] std::string settings() const;
  [[nodiscard]] std::string more_settings() const;
};

/// Nothing if only help was asked for.
std::optional<SolveOptions> parse_options(int argc, char** argv, Console& console);

}  // namespace fourfold::core
