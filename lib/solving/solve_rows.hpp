#pragma once

#include <functional>
#include <string_view>

#include "jobs/shard.hpp"
#include "solving/row_format.hpp"

namespace fourfold {

/// A stream of positions to answer in order, in memory that does not grow with it.
struct RowJob {
  ReadRecord read;
  Question question;
  Shard shard;
  /// Output that is there already: the header if the format has one, and then rows. Those rows are
  /// read and checked, but not solved or written.
  std::uint64_t rows_present = 0;

  /// Given output as soon as it is known, in pieces that end with a row.
  std::function<void(std::string_view)> write;
  std::function<void(const Row&)> on_refused = [](const Row&) {};
  std::function<void(const std::string&)> notify = [](const std::string&) {};
  /// Told the number of rows done; it cancels the job by throwing.
  std::function<void(std::uint64_t)> on_progress = [](std::uint64_t) {};
  std::function<void()> on_waiting_for_input = [] {};
};

struct RowTotals {
  std::uint64_t answered = 0;
  std::uint64_t limits_expired = 0;
  std::uint64_t nodes = 0;  ///< Of the threads that the rows were given to.
};

RowTotals solve_rows(Solver& solver, RowFormat& format, const RowJob& job);

}  // namespace fourfold
