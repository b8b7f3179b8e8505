#pragma once

// Analysing and solving streams of positions, with a row of output for each.

#include "amazons/search/engine.hpp"
#include "files/formats/row_writer.hpp"
#include "plumbing/jobs/row_runner.hpp"

namespace fourfold::core::amazons {

struct PositionBatch {
  std::vector<std::string> positions;  ///< Given directly. They come before those of the files.
  std::vector<std::string> paths;
  State start;                         ///< Lines of moves are played from here.
  SearchSetup setup;                   ///< Its threads and memory are for the whole batch.
  Limits limits;                       ///< For each position.
  std::optional<OutputFormat> format;  ///< Otherwise the name of the output tells.

  RowRunner runner;  ///< With only the calls that concern the output and the wait for input.
  /// Told how far the batch has come. It cancels the batch by throwing.
  std::function<void(const Progress&, std::string_view detail)> show;
  Notify note;
  Notify on_refused;
  Notify on_unreadable;  ///< The files after that one are still read.
  Notify on_wrong_result;
};

/// Writes the best move in each position to standard output.
void analyse_positions(const PositionBatch& batch);

struct SolvingOptions {
  std::vector<std::string> fields{"position", "outcome"};
  std::string output;
  bool resume = false;
  std::string checkpoint;
  bool verifies = false;  ///< Whether PlainSolver is asked too.
};

/// Reads a list such as `position,move`. The outcome is always there, and last. Throws InputError.
std::vector<std::string> parse_fields(std::string_view list);

struct SolvingTotals {
  std::uint64_t answered = 0;
  std::uint64_t limits_expired = 0;
  std::uint64_t verified = 0;
};

/// Writes who wins each position.
SolvingTotals solve_positions(const PositionBatch& batch, const SolvingOptions& options);

}  // namespace fourfold::core::amazons
