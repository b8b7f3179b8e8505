#pragma once

#include <functional>
#include <optional>
#include <string>

#include "plumbing/jobs/batch.hpp"
#include "plumbing/jobs/output.hpp"

namespace fourfold::core {

/// In the text that is expected of a kept row, one value that is not known.
constexpr std::string_view kAnyValue = "\x01";

/// Whether an earlier run has written a row.
enum class Kept {
  kNo,
  kYes,
  kAmongLast,  ///< So it may be worth answering again, where nothing else tells it from others.
};

/// Answers a stream of rows of any game, in order and in memory that does not grow with it. The
/// rows that the output has kept from an earlier run are checked against the input instead.
struct RowRunner {
  /// Its threads, `read`, `tick`, `rest` and `help`. The caller keeps the rows in its slots.
  Batch batch;
  /// What stands before the rows, as one row or none. Given the first slot, if there is one.
  std::function<std::string(std::optional<std::size_t> slot)> header;
  /// Appends the row's text; for a kept row, how that text must start.
  std::function<void(std::size_t slot, Kept, const ThreadContext&, std::string& text)> work;
  /// Called in order, before the text is written. True if it is a new result.
  std::function<bool(std::size_t slot, Kept)> count;

  std::function<void()> before_writing = [] {};
  /// Whether a file could not be read, so that an empty input is no result.
  std::function<bool()> has_lost_input = [] { return false; };
  /// The run has broken off, and the rows so far are safe.
  std::function<void()> on_saved = [] {};

  /// Throws InputError if the kept rows are not those of the input.
  void run(Output& output) const;
};

}  // namespace fourfold::core
