#include "checking/verify/check_positions.hpp"

#include "books/book/book_set.hpp"
#include "checking/verify/cross_check.hpp"
#include "checking/verify/engine_check.hpp"
#include "game/notation/moves.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

using Result = Verdict::Result;

constexpr int kDrawsPerOpening = 5;

class PositionRun {
 public:
  PositionRun(const PositionChecks& checks, Results& results)
      : checks_(checks), board_(checks.solver.board), results_(results) {
    if (checks.random) sampler_.emplace(board_, checks.sampling);
    if (checks.engine_commands.empty()) {
      cross_checker_.emplace(checks.solver, checks.weak, checks.certify);
    } else {
      set_up_engines(checks.solver, checks.engine);
    }
  }

  void run(Inputs& inputs) {
    Batch batch{.threads = checks_.solver.threads, .rest = checks_.on_waiting_for_input};
    std::vector<Slot> slots(batch.slots());
    RecordFeed feed([&](Record& record,
                        Wait wait) { return sampler_ ? draw(record) : inputs.next(record, wait); },
                    checks_.shard);
    std::uint64_t done = 0;
    batch.read = [&](std::size_t slot, Wait wait) {
      return feed.next(slots[slot].record, slots[slot].long_bytes, wait);
    };
    batch.work = [&](std::size_t slot, const ThreadContext& context) {
      slots[slot].verdicts = check(slots[slot].record, context);
    };
    batch.write = [&](std::size_t slot) {
      ++done;
      count(slots[slot].verdicts, slots[slot].record);
      if (feed.release(slots[slot].long_bytes)) std::exchange(slots[slot], {});
    };
    batch.tick = [&] {
      checks_.observer({"checking", done,
                        checks_.shard.share_of(checks_.random.value_or(inputs.estimated_total()))});
    };
    batch.help = [&](const ThreadContext& context) {
      return solver_ ? solver_->help(context) : cross_checker_->help(context);
    };
    try {
      batch.run();
    } catch (const StopEarly&) {
      conclude_engines();
      throw;
    }
    conclude_engines();
    summarise();
  }

 private:
  struct Slot {
    Record record;
    std::size_t long_bytes = 0;
    std::vector<Verdict> verdicts;
  };

  /// Unless the plies are given, random positions include the openings that the book knows.
  void set_up_engines(SolverOptions ours, EngineOptions engine) {
    if (const auto paths = shipped_books(board_); !paths.empty() && !checks_.no_book) {
      ours.book = &books_.emplace(paths, board_, ours.memory / 4);
      ours.memory -= ours.memory / 4;
    }
    solver_.emplace(ours);
    const Book* book = books_ ? books_->books()[0] : nullptr;
    if (Sampling openings = checks_.sampling;
        book != nullptr && book->info().complete && sampler_ && !openings.plies) {
      engine.optional_plies = std::min(book->deepest_ply(), openings.plies_on(board_).first - 1);
      openings.plies = {1, engine.optional_plies};
      if (engine.optional_plies > 0) openings_.emplace(board_, openings);
    }
    engine.weak = checks_.weak;
    for (const std::string& command : checks_.engine_commands) {
      engine.command = command;
      engines_.emplace_back(engine, *solver_);
    }
  }

  Arrival draw(Record& record) {
    if (drawn_ == checks_.random) return Arrival::kEnded;
    auto moves =
        openings_ && (drawn_ + 1) % kDrawsPerOpening == 0 ? openings_->next() : std::nullopt;
    if (!moves) moves = sampler_->next();
    if (!moves) return Arrival::kEnded;
    record = {.text = format_moves(*moves, board_, checks_.zero_based),
              .position = {board_, *moves},
              .is_move_list = true,
              .zero_based = checks_.zero_based,
              .source = "<random>",
              .line = ++drawn_};
    return Arrival::kReady;
  }

  /// A verdict of each checker, or else one refusal.
  std::vector<Verdict> check(const Record& record, const ThreadContext& context) {
    std::vector<Verdict> verdicts;
    if (!record.error.empty()) {
      verdicts.push_back({.result = Result::kRefused, .message = record.error});
    } else if (cross_checker_) {
      verdicts.push_back(cross_checker_->check(record, context));
    } else {
      for (EngineChecker& engine : engines_) {
        verdicts.push_back(engine.check(record, context));
        if (engines_.size() > 1) verdicts.back().engine = engine.command();
      }
    }
    for (Verdict& verdict : verdicts) {
      verdict.source = record.source;
      verdict.line = record.line;
      verdict.position = record.text;
      if (const auto ours = cross_checker_ ? verdict.actual : verdict.expected)
        verdict.input_traits = traits_of(record.position, ours);
    }
    return verdicts;
  }

  void count(const std::vector<Verdict>& verdicts, const Record& record) {
    const Verdict& first = verdicts[0];
    if (first.result == Result::kRefused) {
      checks_.on_refusal(record);
      return results_.count(verdicts, record);
    }
    if (first.result == Result::kSkipped && first.kind.empty()) {
      ++unasked_.skipped;
    } else if (!record.known && !sampler_) {
      ++without_expected_.skipped;
    }
    if (record.known && !record.known->weak && !checks_.weak) {
      const bool has_failed = first.result == Result::kFailed;
      are_outcomes_ = are_outcomes_ && std::abs(record.known->value) <= 1 &&
                      (!has_failed || outcome_of(first.actual.value_or(0)) == record.known->value);
      has_wrong_score_ = has_wrong_score_ || has_failed;
    }
    ++(first.kind == "proof" ? proofs_.failed : proofs_.passed);
    for (const Verdict& verdict : verdicts) {
      if (verdict.kind == kUnanswered) ++unanswered_.skipped;
      if (verdict.kind == kTooSlow) ++too_slow_.skipped;
      if (verdict.gives_up) ++given_up_;
    }
    results_.count(verdicts, record);
    if (given_up_ == verdicts.size())
      throw StopEarly{{"the engine never answers, not even for a win in one move"}};
  }

  void conclude_engines() {
    for (const EngineChecker& engine : engines_) {
      const std::string whose = engines_.size() > 1 ? printable(engine.command()) : "the engine";
      if (const auto advice = engine.advice()) checks_.advise(advice->after(whose + ": "));
    }
    for (auto& [engine, grades] : results_.grades)
      grades.find_best_columns(*solver_, checks_.weak, checks_.observer);
  }

  void summarise() {
    if (are_outcomes_ && has_wrong_score_)
      checks_.advise({"all the known scores are right as outcomes", kScoresAreOutcomes});
    if (drawn_ < checks_.random)
      checks_.advise({fmt::format("found only {} distinct positions at those plies", drawn_)});
    if (checks_.certify && proofs_.passed + proofs_.failed > 0) results_.recapitulate(proofs_);
    for (const Summary& summary : {without_expected_, unasked_, unanswered_, too_slow_}) {
      if (summary.skipped > 0) results_.add(summary);
    }
  }

  const PositionChecks& checks_;
  Board board_;
  Results& results_;
  std::optional<CrossChecker> cross_checker_;
  std::optional<BookSet> books_;
  std::optional<Solver> solver_;  // For the engines.
  std::deque<EngineChecker> engines_;
  std::optional<Sampler> sampler_;
  std::optional<Sampler> openings_;
  std::uint64_t drawn_ = 0;

  Summary without_expected_{.name = "expected score", .remark = "positions that have none"};
  Summary unasked_{.name = "engine", .remark = "positions that are over or have no move order"};
  Summary unanswered_{.name = "engine", .remark = "positions, since it never answers"};
  Summary too_slow_{.name = "engine",
                    .remark = "openings, since it is slow in them and no plies are given"};
  Summary proofs_{.name = "proof", .remark = "checked by the rules alone", .is_independent = true};
  std::size_t given_up_ = 0;
  bool are_outcomes_ = true;  // So far, each known score is the right outcome.
  bool has_wrong_score_ = false;
};

}  // namespace

void check_positions(Inputs& inputs, const PositionChecks& checks, Results& results) {
  PositionRun(checks, results).run(inputs);
}

}  // namespace fourfold::core
