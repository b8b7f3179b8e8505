#pragma once

#include <functional>

#include "notation/inputs.hpp"
#include "verify/cross_check.hpp"

namespace fourfold {

struct PositionChecks {
  std::function<Arrival(RawRecord&, const Source*&, Wait)> read;
  bool weak = false;
  int threads = 1;

  // Called in input order, with `file:line: ...`.
  std::function<void(const std::string&)> on_disagreement;
  std::function<void(const std::string&)> on_refused;
  /// Told the number of records done; it cancels by throwing.
  std::function<void(std::uint64_t)> on_progress = [](std::uint64_t) {};
  std::function<void()> on_waiting_for_input = [] {};
};

struct Tally {
  std::uint64_t passed = 0;
  std::uint64_t failed = 0;
  std::uint64_t without_expected = 0;  ///< Among the above.
};

/// Adds to `tally` as it goes, so that it is right after an interruption too.
void check_positions(CrossChecker& checker, const PositionChecks& checks, Tally& tally);

}  // namespace fourfold
