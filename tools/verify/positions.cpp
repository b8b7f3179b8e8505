#include <fmt/core.h>

#include "commands.hpp"
#include "notation/moves.hpp"
#include "verify/cross_check.hpp"
#include "verify/engine_check.hpp"

namespace fourfold {
namespace {

std::unique_ptr<PositionChecker> choose_checker(const VerifyOptions& options) {
  const SolverOptions ours{.board = options.input.reading.dialect.board,
                           .threads = options.machine.threads(),
                           .memory = options.machine.memory()};
  if (options.engine.command.empty()) return std::make_unique<CrossChecker>(ours, options.weak);
  return std::make_unique<EngineChecker>(options.engine, ours, options.weak);
}

/// The records of `--random`.
class RandomInput {
 public:
  explicit RandomInput(const VerifyOptions& options)
      : source_{"<random>", options.input.reading.dialect},
        sampler_(options.sampling.sampler(source_.dialect.board)),
        wanted_(*options.random) {}

  Arrival next(RawRecord& raw, const Source*& source) {
    const auto moves = drawn_ < wanted_ ? sampler_.next() : std::nullopt;
    if (!moves) return Arrival::kEnded;
    raw = {++drawn_, RawRecord::Form::kPosition,
           format_moves(*moves, source_.dialect.board, source_.dialect.zero_based)};
    source = &source_;
    return Arrival::kReady;
  }
  [[nodiscard]] std::uint64_t drawn() const { return drawn_; }

 private:
  Source source_;
  Sampler sampler_;
  std::uint64_t wanted_;
  std::uint64_t drawn_ = 0;
};

}  // namespace

void verify_positions(const VerifyOptions& options, Console& console, Results& results) {
  Inputs inputs = options.input.open(console);
  std::optional<RandomInput> random;
  if (options.random) random.emplace(options);
  if (!options.random) options.input.greet_if_interactive(console);

  Summary without_expected{.name = "expected score", .remark = "positions that have none"};
  Summary unasked{.name = "engine", .remark = "positions that are over or have no move order"};
  PositionChecks checks{.shard = options.shard, .threads = options.machine.threads()};
  checks.read = [&](RawRecord& raw, const Source*& source, Wait wait) {
    return random ? random->next(raw, source) : inputs.next(raw, source, wait);
  };
  checks.on_verdict = [&](const Verdict& verdict, const FedRecord& fed) {
    if (verdict.result == Verdict::Result::kRefused) {
      console.complain(kExitRefused, describe_refusal(*fed.source, fed.raw, fed.record));
    } else if (verdict.result == Verdict::Result::kSkipped) {
      ++unasked.skipped;
    } else if (!fed.record.known && !random) {
      ++without_expected.skipped;
    }
    results.count(verdict);
  };
  checks.on_progress = [&](std::uint64_t done) {
    console.show({"checking", done,
                  options.shard.share_of(options.random.value_or(inputs.estimated_total()))});
  };
  checks.on_waiting_for_input = [&] { console.rest(); };
  check_positions(*choose_checker(options), checks);

  if (random && random->drawn() < *options.random)
    console.note(fmt::format("found only {} distinct positions at those plies", random->drawn()));
  for (const Summary& summary : {without_expected, unasked}) {
    if (summary.skipped > 0) results.add(summary);
  }
}

}  // namespace fourfold
