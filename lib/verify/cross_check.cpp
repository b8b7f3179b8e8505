#include "verify/cross_check.hpp"

#include <fmt/core.h>

namespace fourfold {

bool Opinions::agree() const {
  return mtdf == null_window && mtdf == mirror &&
         (!expected || expected->value == (expected->weak ? outcome_of(mtdf) : mtdf));
}

std::string Opinions::describe() const {
  std::string found = fmt::format("mtdf {}, null-window {}, mirror {}", mtdf, null_window, mirror);
  if (!expected) return found;
  return fmt::format("expected {}{}, {}", expected->value, expected->weak ? " (weak)" : "", found);
}

CrossChecker::CrossChecker(Board board, int threads, std::size_t memory)
    : usual_({.board = board, .threads = threads, .memory = memory / 4}),
      mirror_({.board = board, .threads = threads, .memory = memory / 4}),
      plain_({.board = board,
              .threads = threads,
              .memory = memory / 2,
              .shortcuts = Shortcuts::none()}) {}

Opinions CrossChecker::check(const Position& position, std::optional<KnownScore> expected,
                             bool weak, const Seat& seat) {
  if (expected && weak && !expected->weak) expected = KnownScore{outcome_of(expected->value), true};
  return {usual_.score(position, {.weak = weak}, seat),
          plain_.score(position, {.weak = weak, .driver = Driver::kNullWindow}, seat),
          mirror_.score(position.mirrored(), {.weak = weak}, seat), expected};
}

}  // namespace fourfold
