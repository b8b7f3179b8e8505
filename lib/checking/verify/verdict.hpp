#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "checking/verify/traits.hpp"
#include "files/records/record.hpp"
#include "game/play/grades.hpp"

namespace fourfold::core {

/// A position that shows a fault, and what else it takes to see the fault again.
struct Witness {
  Position position;
  std::string text;       ///< As input, with columns from 1.
  std::string narrowing;  ///< What disagrees there, if the fault was followed down to it.

  std::optional<int> right_column;  ///< A best move there, by our search.

  std::string engine;                  ///< The command of the engine that was checked, if any.
  std::optional<KnownScore> expected;  ///< Set if only this score is out of line.
  /// Lines of input that end with the position, if the fault depends on those before it.
  std::vector<std::string> sequence;
  bool is_reproducible = true;
  std::string book;  ///< The book that has the fault, unless that is a strategy.
};

/// What has come of checking one position.
struct Verdict {
  enum class Result { kPassed, kFailed, kSkipped, kRefused };

  Result result = Result::kPassed;
  std::string kind;     ///< The name of a failure, such as `mirror` or `hang`.
  std::string message;  ///< Why it has not passed.
  std::optional<Witness> witness;

  std::optional<int> expected;
  std::optional<int> actual;
  std::optional<double> seconds;           ///< What it took to get the actual score.
  std::vector<std::string> engine_output;  ///< The engine's last lines that were no answer.
  std::optional<GradedMove> graded;
  Traits traits;  ///< Of a failure: what holds for each wrong answer that was found on the way.
  bool gives_up = false;  ///< The engine will be asked no more.

  std::string source;  ///< The input's name, or that of the check of a book.
  std::uint64_t line = 0;
  std::string position;
  std::string engine;  ///< Its command, if the run has several.

  static Verdict failure(std::string kind, std::string message) {
    return {Result::kFailed, std::move(kind), std::move(message)};
  }
};

/// The result of a check that covers many positions.
struct Summary {
  std::string name;
  std::uint64_t passed = 0;
  std::uint64_t failed = 0;
  std::string remark;           ///< With nothing passed or failed, why the check was skipped.
  std::uint64_t skipped = 0;    ///< Positions that it did not apply to; `remark` then says which.
  bool is_independent = false;  ///< It would be right even if the search were wrong.
};

/// How a run differs from an earlier one, over the positions that it has checked.
struct Comparison {
  std::vector<std::string> newly_failing;
  std::vector<std::string> fixed;
  std::uint64_t still_failing = 0;

  std::uint64_t timed = 0;  ///< The positions that have a time in both runs.
  double seconds = 0;
  double seconds_before = 0;
};

struct Tally {
  std::uint64_t passed = 0;
  std::uint64_t failed = 0;
};

// The troubles that cut a run short and leave its tally worth printing.
constexpr const char* kInterrupted = "interrupted";
constexpr const char* kStoppedEarly = "stopped early";

/// Takes the results of a run, from one thread at a time.
class Report {
 public:
  virtual ~Report() = default;

  virtual void add(const Verdict& verdict) = 0;
  /// The failures that it counts have been added already.
  virtual void add(const Summary& summary) = 0;
  /// `engine` is as in a verdict.
  virtual void grade(const std::string& /*engine*/, const Grades& /*grades*/) {}
  virtual void generalise(const std::string& /*engine*/, const CommonTraits& /*traits*/) {}
  virtual void compare(const Comparison& /*comparison*/) {}
  /// `trouble` is what cut the run short, if anything did.
  virtual void finish(const Tally& tally, const std::string& trouble) = 0;
};

}  // namespace fourfold::core
