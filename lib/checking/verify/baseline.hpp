#pragma once

#include <unordered_map>

#include "checking/verify/verdict.hpp"

namespace fourfold::core {

constexpr Cause kNotAReport{"not a report"};

/// How a run differs from an earlier one, over the positions that it has checked.
struct Comparison {
  std::vector<std::string> newly_failing;
  std::vector<std::string> fixed;
  std::uint64_t still_failing = 0;

  std::uint64_t timed = 0;  ///< The positions that have a time in both runs.
  double seconds = 0;
  double seconds_before = 0;
};

/// An earlier report in JSON Lines, with which this run's verdicts are compared.
class Baseline {
 public:
  /// For a first run: nothing has failed before.
  Baseline() = default;
  /// Throws InputError, naming the line, if the file is no such report.
  Baseline(const std::string& path, const Heartbeat& heartbeat);

  void add(const Verdict& verdict);
  [[nodiscard]] const Comparison& comparison() const { return comparison_; }

 private:
  struct Earlier {
    bool failed = false;
    std::optional<double> seconds;
  };

  void read_row(const std::string& line);

  /// By position, and for a report of several engines also by position and engine.
  std::unordered_map<std::string, Earlier> earlier_;
  Comparison comparison_;
};

}  // namespace fourfold::core
