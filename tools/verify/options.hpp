#pragma once

#include <optional>
#include <string>

#include "checking/verify/engine.hpp"
#include "common/position_options.hpp"
#include "plumbing/cli/machine_options.hpp"
#include "plumbing/jobs/shard.hpp"

namespace fourfold::core {

constexpr std::uint64_t kWholePly = UINT64_MAX;

struct VerifyOptions {
  std::string program;  ///< As it was started.
  MachineOptions machine;
  Shard shard;
  bool as_jsonl = false;
  std::string junit;
  std::string failures;
  std::string report;  ///< What `-o` names, unless that is a proof.
  std::string baseline;
  bool fails_only_on_new = false;
  double max_blunder_rate = 1;
  std::uint64_t max_failures = UINT64_MAX;

  InputOptions input;
  bool weak = false;
  std::optional<std::uint64_t> random;
  SampleOptions sampling;
  std::vector<std::string> engine_commands;
  bool no_book = false;
  EngineOptions engine;  ///< All but the command.

  std::vector<std::string> books;
  std::uint64_t book_sample = 200;
  std::string journal;

  bool certify = false;
  std::string to_prove;
  std::string output;
  std::uint64_t proof_limit = UINT64_MAX;
  std::vector<std::string> proofs;
  bool has_board = false;           ///< `--board` was given.
  std::optional<KnownScore> score;  ///< What the proofs should claim.
};

/// Nothing if help or the version was asked for.
std::optional<VerifyOptions> parse_options(int argc, char** argv, Console& console);

}  // namespace fourfold::core
