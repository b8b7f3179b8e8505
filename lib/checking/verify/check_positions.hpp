#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "checking/verify/verdict.hpp"
#include "files/records/inputs.hpp"
#include "plumbing/base/error.hpp"

namespace fourfold::core {

/// Some way to check a position. Each thread passes its own context.
class PositionChecker {
 public:
  virtual ~PositionChecker() = default;

  /// `moves` lead to the record's position; they are missing if no game is known that does. The
  /// verdict need not say where the position is from.
  virtual Verdict check(const Record& record, const std::optional<Moves>& moves,
                        const ThreadContext& context) = 0;
  /// As in a Batch.
  virtual bool help(const ThreadContext& context) = 0;
  /// After the run: a likely mistake in how the check was set up.
  [[nodiscard]] virtual std::optional<Problem> advice() const { return std::nullopt; }
};

struct PositionChecks {
  ReadRecord read;
  Shard shard;
  int threads = 1;

  /// Called in input order, with a verdict of each checker or else one refusal.
  std::function<void(std::vector<Verdict>&, const Record&)> on_verdicts;
  /// Told the number of records done; it cancels by throwing.
  std::function<void(std::uint64_t)> on_progress = [](std::uint64_t) {};
  std::function<void()> on_waiting_for_input = [] {};
};

using PositionCheckers = std::vector<std::unique_ptr<PositionChecker>>;

void check_positions(const PositionCheckers& checkers, const PositionChecks& checks);

}  // namespace fourfold::core
