#pragma once

#include "checking/verify/verdict.hpp"

namespace fourfold::core {

/// One position's score, by every way that there is to get it.
struct Opinions {
  int mtdf = 0;
  std::optional<int> null_window;  ///< Missing where a proof stands in for it.
  int mirror = 0;
  std::optional<KnownScore> expected;
  std::optional<std::string> refutation;  ///< Why the proof of `mtdf` does not hold.
  double seconds = 0;                     ///< For `mtdf`.

  [[nodiscard]] bool agree() const;
  [[nodiscard]] std::string describe() const;
};

/// Three solvers that share no table and use no book, so that none can read another's answer back.
/// The null-window one also goes without every shortcut: an unsound one cannot agree with itself.
class CrossChecker {
 public:
  /// The three divide the memory. With `weak`, only outcomes are found and compared. With `proves`,
  /// a proof takes the place of the null-window solver.
  CrossChecker(const SolverOptions& options, bool weak, bool proves);

  /// The verdict does not say where the position is from.
  Verdict check(const Record& record, const ThreadContext& context);
  bool help(const ThreadContext& context) {
    return (plain_ && plain_->help(context)) || usual_.help(context) || mirror_.help(context);
  }

 private:
  Opinions gather(const Position& position, const ThreadContext& context);

  bool weak_;
  std::size_t memory_for_proof_;
  Solver usual_;
  Solver mirror_;
  std::optional<Solver> plain_;
};

}  // namespace fourfold::core
