#pragma once

#include "checking/verify/check_positions.hpp"
#include "common/position_options.hpp"
#include "plumbing/cli/machine_options.hpp"

namespace fourfold::core {

constexpr std::uint64_t kWholePly = UINT64_MAX;

struct VerifyOptions {
  std::string program;  ///< As it was started.
  MachineOptions machine;
  InputOptions input;
  PositionChecks checks;  ///< Its shard, seed, `weak` and `certify` also serve books and proofs.
  ReportOptions report;
  std::string baseline;
  bool fails_only_on_new = false;
  double max_blunder_rate = 1;

  std::vector<std::string> books;
  std::uint64_t book_sample = 200;
  std::string journal;

  std::string to_prove;
  std::string output;
  std::uint64_t proof_limit = UINT64_MAX;
  std::vector<std::string> proofs;
  bool has_board = false;           ///< `--board` or `--connect` was given.
  std::optional<KnownScore> score;  ///< What the proofs should claim.
};

/// Nothing if help or the version was asked for.
std::optional<VerifyOptions> parse_options(int argc, char** argv, Console& console);

/// The shell command that shows a witness's fault again. If that takes a sequence of positions, it
/// is saved in a file that the command reads.
std::string command_to_reproduce(const VerifyOptions& options, const Witness& witness);

// Defined in book.cpp and proofs.cpp.
void verify_book(const VerifyOptions& options, Console& console, Results& results);
void write_proof(const VerifyOptions& options, Console& console, Results& results);
void verify_proof(const VerifyOptions& options, Console& console, Results& results);

}  // namespace fourfold::core
