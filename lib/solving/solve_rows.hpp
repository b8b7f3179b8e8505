#pragma once

#include <functional>

#include "files/records/inputs.hpp"
#include "plumbing/jobs/row_runner.hpp"
#include "solving/row_format.hpp"

namespace fourfold::core {

struct RowTotals {
  std::uint64_t rows = 0;  ///< With those that were refused or present.
  std::uint64_t answered = 0;
  std::uint64_t limits_expired = 0;
  std::uint64_t nodes = 0;   ///< Of the threads that the rows were given to.
  bool is_in_doubt = false;  ///< The last row says that the others may have been misread.
};

/// How rows get their answers, if not simply from the solver's own threads.
struct RowWorkers {
  int threads = 1;
  std::function<Answer(const Position&, const ThreadContext&)> answer;
  std::function<bool(const ThreadContext&)> help;  ///< As in a Batch.
};

/// A stream of positions to answer in order, in memory that does not grow with it.
struct RowJob {
  ReadRecord read;
  Question question;
  bool reviews = false;  ///< Each row is a game, and the question is about each of its positions.
  Shard shard;
  /// The last rows that an earlier run has left are solved again, since they do not name their
  /// positions.
  bool repeats_last_answers = false;
  std::optional<RowWorkers> workers;

  RowRunner runner;  ///< With only the calls that concern the output and the wait for input.
  std::function<void(const Record&)> on_refused = [](const Record&) {};
  std::function<void(const Problem&)> notify = [](const Problem&) {};
  /// It cancels the job by throwing.
  std::function<void(const RowTotals&)> on_progress = [](const RowTotals&) {};
};

RowTotals solve_rows(Solver& solver, RowFormat& format, const RowJob& job, Output& output);

}  // namespace fourfold::core
