#pragma once

#include <functional>
#include <string_view>

#include "jobs/shard.hpp"
#include "solving/row_format.hpp"

namespace fourfold::core {

struct RowTotals {
  std::uint64_t rows = 0;  ///< With those that were refused or present.
  std::uint64_t answered = 0;
  std::uint64_t limits_expired = 0;
  std::uint64_t nodes = 0;  ///< Of the threads that the rows were given to.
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
  /// Output that is there already: the header if the format has one, and then rows. Those rows are
  /// read and checked, but not solved or written.
  std::uint64_t rows_present = 0;
  std::optional<RowWorkers> workers;

  /// Given output as soon as it is known, in pieces that end with a row.
  std::function<void(std::string_view)> write;
  std::function<void(const Row&)> on_refused = [](const Row&) {};
  std::function<void(const Problem&)> notify = [](const Problem&) {};
  /// It cancels the job by throwing.
  std::function<void(const RowTotals&)> on_progress = [](const RowTotals&) {};
  std::function<void()> on_waiting_for_input = [] {};
};

RowTotals solve_rows(Solver& solver, RowFormat& format, const RowJob& job);

}  // namespace fourfold::core
