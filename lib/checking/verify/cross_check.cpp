#include "checking/verify/cross_check.hpp"

#include "checking/verify/narrow.hpp"
#include "checking/verify/prover.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {

bool Opinions::agree() const {
  return !refutation && mtdf == null_window.value_or(mtdf) && mtdf == mirror &&
         (!expected || expected->value == (expected->weak ? outcome_of(mtdf) : mtdf));
}

std::string Opinions::describe() const {
  const std::string second = null_window  ? fmt::format("null-window {}", *null_window)
                             : refutation ? fmt::format("not proven ({})", *refutation)
                                          : "proven";
  std::string found = fmt::format("mtdf {}, {}, mirror {}", mtdf, second, mirror);
  if (!expected) return found;
  return fmt::format("expected {}{}, {}", expected->value, expected->weak ? " (weak)" : "", found);
}

CrossChecker::CrossChecker(const SolverOptions& options, bool weak, bool proves)
    : weak_(weak),
      memory_for_proof_(options.memory / 2 / options.threads),
      usual_({.board = options.board, .threads = options.threads, .memory = options.memory / 4}),
      mirror_(usual_.options()) {
  if (proves) return;
  plain_.emplace(SolverOptions{.board = options.board,
                               .threads = options.threads,
                               .memory = options.memory / 2,
                               .shortcuts = Shortcuts::none()});
}

Verdict CrossChecker::check(const Record& record, const ThreadContext& context) {
  Opinions opinions = gather(record.position, context);
  const bool searches_agree = opinions.agree();
  opinions.expected = record.known;
  if (record.known && weak_) opinions.expected = {outcome_of(record.known->value), true};
  Verdict verdict;
  const char* kind = opinions.refutation ? "proof" : searches_agree ? "expected" : "searches";
  if (!opinions.agree()) verdict = Verdict::failure(kind, opinions.describe());
  if (opinions.expected) verdict.expected = opinions.expected->value;
  verdict.actual = opinions.mtdf;
  verdict.seconds = opinions.seconds;
  if (opinions.agree()) return verdict;

  // The user's own move order where there is one, since a fault may depend on it.
  const auto moves = record.moves();
  if (!searches_agree && moves) {
    const Board board = record.position.board();
    verdict.witness = narrow(board, *moves, [&](const Moves& game) {
      const Opinions there = gather(Position(board, game), context);
      return there.agree() ? std::nullopt : std::optional(there.describe());
    });
  }
  if (!verdict.witness) verdict.witness = witness_of(record.position, moves);
  verdict.traits = traits_of(record.position, opinions.mtdf);
  if (!searches_agree) return verdict;
  const auto [given, is_outcome] = *(verdict.witness->expected = opinions.expected);
  verdict.traits |=
      traits_of_error(is_outcome ? outcome_of(opinions.mtdf) : opinions.mtdf, given, is_outcome);
  if (!weak_) verdict.traits |= traits_of_ending(usual_, record.position, context);
  return verdict;
}

Opinions CrossChecker::gather(const Position& position, const ThreadContext& context) {
  const Stopwatch watch;
  Opinions opinions{.mtdf = usual_.score(position, {.weak = weak_}, context)};
  opinions.seconds = watch.seconds();
  if (plain_) {
    opinions.null_window =
        plain_->score(position, {.weak = weak_, .driver = Driver::kNullWindow}, context);
  } else {
    opinions.refutation =
        certify(usual_, position, opinions.mtdf, weak_, memory_for_proof_, context);
  }
  opinions.mirror = mirror_.score(position.mirrored(), {.weak = weak_}, context);
  return opinions;
}

}  // namespace fourfold::core
