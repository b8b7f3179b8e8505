#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "connect4/position.hpp"

namespace fourfold {

/// A position that shows a fault.
struct Witness {
  Position position;
  std::string text;       ///< As input, with columns from 1.
  std::string narrowing;  ///< What disagrees there, if the fault was followed down to it.
};

/// What has come of checking one position.
struct Verdict {
  enum class Result { kPassed, kFailed, kSkipped, kRefused };

  Result result = Result::kPassed;
  std::string kind;     ///< The name of a failure, such as `mirror` or `hang`.
  std::string message;  ///< Why it has not passed.
  std::optional<Witness> witness;

  std::string source;  ///< The input's name, or that of the check of a book.
  std::uint64_t line = 0;
  std::string position;

  static Verdict failure(std::string kind, std::string message) {
    return {Result::kFailed, std::move(kind), std::move(message)};
  }
};

/// The result of a check that covers many positions.
struct Summary {
  std::string name;
  std::uint64_t passed = 0;
  std::uint64_t failed = 0;
  std::string remark;         ///< With nothing passed or failed, why the check was skipped.
  std::uint64_t skipped = 0;  ///< Positions that it did not apply to; `remark` then says which.
};

struct Tally {
  std::uint64_t passed = 0;
  std::uint64_t failed = 0;
};

/// The trouble of a run that a signal has ended.
constexpr const char* kInterrupted = "interrupted";

/// Takes the results of a run, from one thread at a time.
class Report {
 public:
  virtual ~Report() = default;

  virtual void add(const Verdict& verdict) = 0;
  /// The failures that it counts have been added already.
  virtual void add(const Summary& summary) = 0;
  /// `trouble` is what cut the run short, if anything did.
  virtual void finish(const Tally& tally, const std::string& trouble) = 0;
};

}  // namespace fourfold
