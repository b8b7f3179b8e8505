#include "run.hpp"

#include "books/book/book_set.hpp"
#include "game/search/solver_version.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/system/overwriting.hpp"

namespace fourfold::core {
namespace {

std::unique_ptr<Oracle> choose_book(const SolveOptions& options, std::size_t cache_bytes) {
  if (options.no_book) return nullptr;
  const Board board = options.input.reading.dialect.board;
  const auto paths = options.books.empty() ? shipped_books(board) : options.books;
  if (paths.empty()) return nullptr;
  refuse_as_output(options.output.empty() ? "-" : options.output, paths);
  refuse_as_output(options.checkpoint, paths);
  return std::make_unique<BookSet>(paths, board, cache_bytes, options.question.player.has_value());
}

SolveEvents events_for(const SolveOptions& options, Session& session, Console& console) {
  CostEstimator hardest(session.solver.options(), options,
                        session.checkpoint.seconds_of_earlier_runs());
  return {
      .notify = [&](const Problem& problem) { console.note(console.remedies().explain(problem)); },
      .on_refused =
          [&](const Record& record) {
            console.complain(kExitRefused, options.as_pons ? record.error : record.refusal());
          },
      .on_progress =
          [&, hardest](const Progress& progress) mutable {
            if (options.as_pons) return Console::throw_if_interrupted();
            session.checkpoint.save_if_due();
            console.show(progress, hardest.describe(session.tracker.status(), progress.done == 0));
          },
      .on_waiting_for_input = [&] { console.rest(); },
      .before_writing = [&](File& output) { console.deliver(output, ""); }};
}

}  // namespace

Session::Session(const SolveOptions& options, Console& console, int processes)
    : book(choose_book(options, options.machine.memory() / 4)),
      solver({.board = options.input.reading.dialect.board,
              .threads = options.machine.threads(),
              .memory = options.machine.memory() / 4 * (book ? 3 : 4),
              .book = book.get()}),
      tracker(solver, processes > 1 || !options.checkpoint.empty(), processes),
      checkpoint({options.checkpoint, options.job(), options.output, kSolverVersion,
                  options.machine.threads(), [&](const std::string& text) { console.note(text); },
                  console.observer()},
                 tracker) {}

void run_solve(const SolveOptions& options, Session& session, Console& console,
               const std::optional<RowWorkers>& workers) {
  RowTotals totals;
  session.checkpoint.save_on_failure([&] {
    Inputs inputs = options.input.open(console, options.machine.memory());
    options.input.greet_if_interactive(console);
    totals = solve_files(session.solver, inputs, options, options.job(),
                         events_for(options, session, console),
                         options.dry_run ? cost_estimators(session.tracker, options) : workers);
  });
  session.checkpoint.finish(totals.answered, totals.limits_expired);
  if (totals.limits_expired > 0 && !options.dry_run) {
    console.print(fmt::format("solve: the limit expired for {} of {} positions",
                              totals.limits_expired, totals.answered));
  }
  if (options.stats) {
    const SearchStats stats = session.solver.stats();
    console.print(
        fmt::format("positions: {}\nnodes: {}\nseconds: {:.3f}\ntable hits: {}\nbook hits: {}",
                    totals.answered, options.question.max_depth ? totals.nodes : stats.nodes,
                    session.watch.seconds(), stats.table_hits, stats.book_hits));
  }
}

}  // namespace fourfold::core
