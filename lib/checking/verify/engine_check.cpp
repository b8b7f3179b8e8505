#include "checking/verify/engine_check.hpp"

#include "checking/verify/narrow.hpp"
#include "game/notation/moves.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kLongestHistory = 200'000;
/// One fault tends to show in many positions, and each sequence starts the engine many times.
constexpr int kMostSequences = 5;
constexpr double kSecondsToShrink = 60;
constexpr std::uint64_t kFaultsBeforeGivingUp = 3;
constexpr double kSecondsForWinInOne = 10;
constexpr double kSecondsForOpening = 2;

Verdict too_slow() {
  return {Verdict::Result::kSkipped, kTooSlow, "the engine is too slow for openings"};
}

/// A short part of `history`, in its order, for which `shows_fault` is true; nothing if not even
/// the whole is. Unless time runs out, no single case of it can be left out.
std::optional<std::vector<TestCase>> shrink(const std::vector<TestCase>& history,
                                            const auto& shows_fault) {
  // The cause is mostly recent, so ever longer ends are tried first.
  std::vector<TestCase> kept;
  do {
    if (kept.size() == history.size()) return std::nullopt;
    kept.assign(history.end() - std::min(2 * kept.size() + 1, history.size()), history.end());
  } while (!shows_fault(kept));

  const Stopwatch watch;
  for (std::size_t run = (kept.size() + 1) / 2; run > 0; run = run == 1 ? 0 : (run + 1) / 2) {
    for (std::size_t first = 0; first < kept.size() && watch.seconds() < kSecondsToShrink;) {
      std::vector<TestCase> fewer = kept;
      fewer.erase(fewer.begin() + first, fewer.begin() + std::min(first + run, kept.size()));
      if (!fewer.empty() && shows_fault(fewer)) {
        kept = std::move(fewer);
      } else {
        first += run;
      }
    }
  }
  return kept;
}

}  // namespace

EngineChecker::EngineChecker(const EngineOptions& options, Solver& ours)
    : options_(options), solver_(ours) {
  for (int thread = 0; thread < ours.options().threads; ++thread)
    copies_.emplace_back(options, ours.options().board, counts_);
}

Verdict EngineChecker::check(const Record& record, const ThreadContext& context) {
  // The user's own move order where there is one, since a fault may depend on it.
  const auto moves = record.moves();
  if (!moves || record.position.is_over()) {
    return {.result = Verdict::Result::kSkipped,
            .message = moves ? "the game is over" : "no game is known that leads to it"};
  }
  if (is_given_up_) return {Verdict::Result::kSkipped, kUnanswered, "the engine never answers"};

  Copy& copy = copies_[context.thread];
  const bool is_optional = record.position.stones() <= options_.optional_plies;
  if (is_optional && is_slow_in_openings_) return too_slow();
  // One that has yet to start may need long for that.
  const bool hurries = is_optional && copy.engine.is_running();
  copy.engine.set_timeout(hurries ? std::min(options_.timeout, kSecondsForOpening)
                                  : options_.timeout);
  TestCase test{*moves, record.known};
  Examined examined = examine(copy.engine, solver_, test, context);
  if (is_optional && examined.verdict.kind == "hang") {
    is_slow_in_openings_ = true;
    copy.history.clear();
    return too_slow();
  }
  if (examined.verdict.result == Verdict::Result::kFailed) {
    ++failures_;
    make_reproducible(examined, test, copy.history, context);
    examined.verdict.witness->engine = options_.command;
    examined.verdict.gives_up =
        never_answers(examined.verdict, context) && !is_given_up_.exchange(true);
  }
  if (copy.history.size() == kLongestHistory)
    copy.history.erase(copy.history.begin(), copy.history.begin() + kLongestHistory / 2);
  // A saved sequence cannot mix outcomes with scores, and ours says as much.
  if (test.expected && test.expected->weak && !options_.weak) test.expected.reset();
  copy.history.push_back(std::move(test));
  if (!copy.engine.is_running()) copy.history.clear();
  return examined.verdict;
}

/// Tries the culprit alone, then the position that led to it, then that after earlier ones.
void EngineChecker::make_reproducible(Examined& failure, const TestCase& test,
                                      const std::vector<TestCase>& history,
                                      const ThreadContext& context) {
  const bool has_just_been_run = history.empty() && failure.culprit.moves == test.moves;
  if (has_just_been_run || fails_afresh({}, failure.culprit, context)) return;

  const Board board = solver_.options().board;
  const TestCase unscored{test.moves};
  Witness& witness = *failure.verdict.witness;
  witness = witness_of(Position(board, test.moves), test.moves);
  if (failure.culprit != unscored && fails_afresh({}, unscored, context)) return;

  const auto shows_fault = [&](const std::vector<TestCase>& before) {
    return fails_afresh(before, unscored, context);
  };
  const bool is_sought = sequences_sought_++ < kMostSequences;
  const auto before = is_sought ? shrink(history, shows_fault) : std::nullopt;
  if (!before) {
    witness.is_reproducible = false;
    failure.verdict.message += is_sought ? "; it did not fail again, even after the same positions"
                                         : "; on its own the position passes";
    return;
  }
  failure.verdict.message += "; it fails only after earlier positions";
  for (const TestCase& earlier : *before)
    witness.sequence.push_back(input_line(format_moves(earlier.moves, board), earlier.expected));
  witness.sequence.push_back(witness.text);
}

bool EngineChecker::fails_afresh(const std::vector<TestCase>& before, const TestCase& test,
                                 const ThreadContext& context) {
  Engine engine(options_, solver_.options().board, counts_);
  for (const TestCase& earlier : before) examine(engine, solver_, earlier, context);
  return examine(engine, solver_, test, context).verdict.result == Verdict::Result::kFailed;
}

/// The positions so far may only have been too hard, so the last word goes to a win in one.
bool EngineChecker::never_answers(const Verdict& failure, const ThreadContext& context) {
  if (counts_.all > 0 || (failure.kind != "hang" && failures_ < kFaultsBeforeGivingUp))
    return false;
  EngineOptions impatient = options_;
  impatient.timeout = std::min(options_.timeout, kSecondsForWinInOne);
  const Board board = solver_.options().board;
  Moves easy;
  for (Position now(board); !now.can_win_at_once() && now.empty_cells() > 1; now.play(easy.back()))
    easy.push_back(now.legal_moves()[0]);
  try {
    Engine(impatient, board, counts_).ask(easy, context.heartbeat);
  } catch (const EngineFault&) {
  }
  return counts_.all == 0;
}

std::optional<Problem> EngineChecker::advice() const {
  const auto all_are = [&](std::uint64_t count) { return count > 0 && count == counts_.all; };
  if (counts_.analyses > 0 && counts_.all == 0)
    return Problem{"each answer has a score for every column", kEngineGivesAnalyses};
  if (options_.gives_moves && !options_.is_graded && failures_ > 0 && all_are(counts_.columns))
    return Problem{"it does not always play the best move", kEngineIsImperfect};
  if (options_.gives_moves) return std::nullopt;
  if (!options_.weak && all_are(counts_.words))
    return Problem{"all answers are outcomes, so no exact score was checked", kEngineGivesOutcomes};
  if (failures_ == 0) return std::nullopt;
  if (all_are(counts_.outcomes)) {
    if (!options_.weak) return Problem{"all answers look like outcomes", kEngineGivesOutcomes};
  } else if (all_are(counts_.columns)) {
    return Problem{"all answers look like columns", kEngineGivesColumns};
  }
  return std::nullopt;
}

}  // namespace fourfold::core
