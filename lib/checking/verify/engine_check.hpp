#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <vector>

#include "checking/verify/check_positions.hpp"
#include "checking/verify/examination.hpp"

namespace fourfold::core {

/// The kind of a verdict that is skipped because its engine has been given up.
constexpr const char* kUnanswered = "unanswered";
/// The same for an optional opening, once the engine has been too slow for one.
constexpr const char* kTooSlow = "too slow";

/// Examines an engine, of which each thread runs a copy. Of each failure it makes sure that the
/// witness shows it again to a fresh copy.
class EngineChecker final : public PositionChecker {
 public:
  EngineChecker(const EngineOptions& options, Solver& ours);

  Verdict check(const Record& record, const std::optional<Moves>& moves,
                const ThreadContext& context) override;
  bool help(const ThreadContext& context) override { return solver_.help(context); }
  [[nodiscard]] std::optional<Problem> advice() const override;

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
  void name_best_column(GradedMove& move, const ThreadContext& context);
  bool never_answers(const Verdict& failure, const ThreadContext& context);

  EngineOptions options_;
  Solver& solver_;
  AnswerCounts counts_;
  std::deque<Copy> copies_;
  std::atomic<std::uint64_t> failures_ = 0;
  std::atomic<int> sequences_sought_ = 0;
  std::atomic<bool> is_given_up_ = false;
  std::atomic<bool> is_slow_in_openings_ = false;
  std::mutex grading_;
  Grades grades_;  // In no fixed order, and only to know which moves may be the worst.
};

}  // namespace fourfold::core
