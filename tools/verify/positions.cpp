#include "books/book/book.hpp"
#include "checking/verify/cross_check.hpp"
#include "checking/verify/engine_check.hpp"
#include "commands.hpp"
#include "game/notation/moves.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

/// One checker for each engine, or else the one for our own search.
class Checkers {
 public:
  explicit Checkers(const VerifyOptions& options) {
    SolverOptions ours{.board = options.input.reading.dialect.board,
                       .threads = options.machine.threads(),
                       .memory = options.machine.memory()};
    if (options.engine_commands.empty()) {
      all_.push_back(std::make_unique<CrossChecker>(ours, options.weak, options.certify));
      return;
    }
    if (const auto path = options.no_book ? std::nullopt : find_shipped_book(ours.board)) {
      book_ = open_book(*path, ours.memory / 4);
      ours.book = book_.get();
      ours.memory -= ours.memory / 4;
    }
    solver_.emplace(ours);
    EngineOptions engine = options.engine;
    if (book_ && options.random && !options.sampling.plies) {
      const int last =
          std::min(book_->deepest_ply(), PlyRange::quick_to_solve(ours.board).first - 1);
      if (last > 0) openings_ = {1, last};
      engine.optional_plies = last;
    }
    for (const std::string& command : options.engine_commands) {
      engine.command = command;
      all_.push_back(std::make_unique<EngineChecker>(engine, *solver_));
    }
    if (all_.size() > 1) names_ = options.engine_commands;
  }

  [[nodiscard]] const PositionCheckers& all() const { return all_; }
  /// The plies that `--random` adds by itself, since the book knows them.
  [[nodiscard]] std::optional<PlyRange> openings() const { return openings_; }
  /// Empty where there is only one.
  [[nodiscard]] std::string name(std::size_t index) const {
    return names_.empty() ? "" : names_[index];
  }

  void give_advice(Console& console) const {
    for (std::size_t index = 0; index < all_.size(); ++index) {
      if (const auto advice = all_[index]->advice()) {
        const std::string whose = names_.empty() ? "the engine" : printable(names_[index]);
        console.note(console.remedies().explain(advice->after(whose + ": ")));
      }
    }
  }

 private:
  std::unique_ptr<Book> book_;
  std::optional<PlyRange> openings_;
  std::optional<Solver> solver_;
  PositionCheckers all_;
  std::vector<std::string> names_;
};

/// The records of `--random`.
class RandomInput {
 public:
  RandomInput(const VerifyOptions& options, std::optional<PlyRange> openings)
      : dialect_(options.input.reading.dialect),
        sampler_(dialect_.board, options.sampling.plies_on(dialect_.board), options.sampling.seed,
                 options.sampling.with_wins_in_one),
        wanted_(*options.random) {
    if (openings)
      openings_.emplace(dialect_.board, *openings, options.sampling.seed,
                        options.sampling.with_wins_in_one);
  }

  Arrival next(Record& record) {
    if (drawn_ == wanted_) return Arrival::kEnded;
    auto moves =
        openings_ && (drawn_ + 1) % kDrawsPerOpening == 0 ? openings_->next() : std::nullopt;
    if (!moves) moves = sampler_.next();
    if (!moves) return Arrival::kEnded;
    record = {.text = format_moves(*moves, dialect_.board, dialect_.zero_based),
              .position = {dialect_.board, *moves},
              .is_move_list = true,
              .zero_based = dialect_.zero_based,
              .source = "<random>",
              .line = ++drawn_};
    return Arrival::kReady;
  }
  [[nodiscard]] std::uint64_t drawn() const { return drawn_; }

 private:
  static constexpr int kDrawsPerOpening = 5;

  Dialect dialect_;
  Sampler sampler_;
  std::optional<Sampler> openings_;
  std::uint64_t wanted_;
  std::uint64_t drawn_ = 0;
};

}  // namespace

void verify_positions(const VerifyOptions& options, Console& console, Results& results) {
  Inputs inputs = options.input.open(console, options.machine.memory());
  const Checkers checkers(options);
  std::optional<RandomInput> random;
  if (options.random) random.emplace(options, checkers.openings());
  if (!options.random) options.input.greet_if_interactive(console);

  Summary without_expected{.name = "expected score", .remark = "positions that have none"};
  Summary unasked{.name = "engine", .remark = "positions that are over or have no move order"};
  Summary unanswered{.name = "engine", .remark = "positions, since it never answers"};
  Summary too_slow{.name = "engine",
                   .remark = "openings, since it is slow in them; --plies insists on them"};
  Summary proofs{.name = "proof", .remark = "checked by the rules alone", .is_independent = true};
  std::size_t given_up = 0;
  bool are_outcomes = true;
  bool has_wrong_score = false;
  PositionChecks checks{.shard = options.shard, .threads = options.machine.threads()};
  checks.read = [&](Record& record, Wait wait) {
    return random ? random->next(record) : inputs.next(record, wait);
  };
  checks.on_verdicts = [&](std::vector<Verdict>& verdicts, const Record& record) {
    if (verdicts[0].result == Verdict::Result::kRefused) {
      console.complain(kExitRefused, record.refusal());
      return results.count(verdicts, record);
    }
    if (verdicts[0].result == Verdict::Result::kSkipped && verdicts[0].kind.empty()) {
      ++unasked.skipped;
    } else if (!record.known && !random) {
      ++without_expected.skipped;
    }
    if (record.known && !record.known->weak && !options.weak) {
      const Verdict& verdict = verdicts[0];
      const bool is_outcome = std::abs(record.known->value) <= 1;
      const bool has_failed = verdict.result == Verdict::Result::kFailed;
      are_outcomes = are_outcomes && is_outcome &&
                     (!has_failed || outcome_of(verdict.actual.value_or(0)) == record.known->value);
      has_wrong_score = has_wrong_score || has_failed;
    }
    ++(verdicts[0].kind == "proof" ? proofs.failed : proofs.passed);
    for (std::size_t index = 0; index < verdicts.size(); ++index) {
      verdicts[index].engine = checkers.name(index);
      if (verdicts[index].kind == kUnanswered) ++unanswered.skipped;
      if (verdicts[index].kind == kTooSlow) ++too_slow.skipped;
      if (verdicts[index].gives_up) ++given_up;
    }
    results.count(verdicts, record);
    if (given_up == verdicts.size())
      throw StopEarly{"the engine never answers, not even for a win in one move"};
  };
  checks.on_progress = [&](std::uint64_t done) {
    console.show({"checking", done,
                  options.shard.share_of(options.random.value_or(inputs.estimated_total()))});
  };
  checks.on_waiting_for_input = [&] { console.rest(); };
  try {
    check_positions(checkers.all(), checks);
  } catch (const StopEarly&) {
    checkers.give_advice(console);
    throw;
  }
  checkers.give_advice(console);
  if (are_outcomes && has_wrong_score)
    console.print("verify: all the known scores are right as outcomes; --weak compares only those");

  if (random && random->drawn() < *options.random)
    console.note(fmt::format("found only {} distinct positions at those plies", random->drawn()));
  if (options.certify && proofs.passed + proofs.failed > 0) results.recapitulate(proofs);
  for (const Summary& summary : {without_expected, unasked, unanswered, too_slow}) {
    if (summary.skipped > 0) results.add(summary);
  }
}

}  // namespace fourfold::core
