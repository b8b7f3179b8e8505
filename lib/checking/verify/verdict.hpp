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
  std::optional<Traits> input_traits;  ///< What holds for the position, if our score is known.
  bool gives_up = false;               ///< The engine will be asked no more.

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

struct Tally {
  std::uint64_t passed = 0;
  std::uint64_t failed = 0;
};

// The troubles that cut a run short and leave its tally worth printing.
constexpr const char* kInterrupted = "interrupted";
constexpr const char* kStoppedEarly = "stopped early";

constexpr const char* kNothingToCheck = "there was nothing to check";

/// How a position is named in a run of several engines; in any other run, `engine` is empty.
inline std::string with_engine(const std::string& position, const std::string& engine) {
  return engine.empty() ? position : position + " [" + engine + ']';
}

/// A position and its score as a line of input, without the line end.
inline std::string input_line(const std::string& position, const std::optional<KnownScore>& score) {
  if (!score) return position;
  // After a list with commas, only a sign tells a score from one more move for sure.
  const bool needs_sign = position.find(',') != std::string::npos && score->value >= 0;
  return position + (needs_sign ? " +" : " ") + std::to_string(score->value);
}

}  // namespace fourfold::core
