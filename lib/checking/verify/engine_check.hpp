#pragma once

#include <deque>

#include "checking/verify/examination.hpp"

namespace fourfold::core {

/// The kind of a verdict that is skipped because its engine has been given up.
constexpr const char* kUnanswered = "unanswered";
/// The same for an optional opening, once the engine has been too slow for one.
constexpr const char* kTooSlow = "too slow";

/// Examines an engine, of which each thread runs a copy. Of each failure it makes sure that the
/// witness shows it again to a fresh copy.
class EngineChecker {
 public:
  EngineChecker(const EngineOptions& options, Solver& ours);

  [[nodiscard]] const std::string& command() const { return options_.command; }
  /// The verdict does not say where the position is from.
  Verdict check(const Record& record, const ThreadContext& context);
  /// After the run: a likely mistake in how the check was set up.
  [[nodiscard]] std::optional<Problem> advice() const;

 private:
  struct Copy {
    Copy(const EngineOptions& options, Board board, AnswerCounts& counts)
        : engine(options, board, counts) {}

    Engine engine;
    std::vector<TestCase> history;  ///< What it has been examined on since it was started.
  };

  void make_reproducible(Examined& failure, const TestCase& test,
                         const std::vector<TestCase>& history, const ThreadContext& context);
  bool fails_afresh(const std::vector<TestCase>& before, const TestCase& test,
                    const ThreadContext& context);
  bool never_answers(const Verdict& failure, const ThreadContext& context);

  EngineOptions options_;
  Solver& solver_;
  AnswerCounts counts_;
  std::deque<Copy> copies_;
  std::atomic<std::uint64_t> failures_ = 0;
  std::atomic<int> sequences_sought_ = 0;
  std::atomic<bool> is_given_up_ = false;
  std::atomic<bool> is_slow_in_openings_ = false;
};

}  // namespace fourfold::core
