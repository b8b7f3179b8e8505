#include "run.hpp"

#include "books/book/shelf.hpp"
#include "long_solve/tracking/dry_run.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/system/overwriting.hpp"

namespace fourfold::core {
namespace {

std::unique_ptr<Oracle> choose_book(const SolveOptions& options, std::size_t cache_bytes) {
  if (options.no_book) return nullptr;
  const Board board = options.input.reading.dialect.board;
  std::vector<std::string> paths = options.books;
  std::erase(paths, "");
  const std::string output = options.output.empty() ? "-" : options.output;
  refuse_as_output(output, paths);
  if (!paths.empty()) return std::make_unique<Shelf>(paths, board, cache_bytes);
  const auto shipped = find_shipped_book(board);
  if (!shipped) return nullptr;
  refuse_as_output(output, {*shipped});
  return open_book(*shipped, cache_bytes);
}

SolveEvents events_for(const SolveOptions& options, Supervisor& supervisor, Console& console) {
  return {
      .notify = [&](const Problem& problem) { console.note(console.remedies().explain(problem)); },
      .on_refused =
          [&](const Record& record) {
            console.complain(kExitRefused, options.as_pons ? record.error : record.refusal());
          },
      .on_progress =
          [&](const Progress& progress) {
            options.as_pons ? Console::throw_if_interrupted() : supervisor.show(progress);
          },
      .on_waiting_for_input = [&] { console.rest(); },
      .before_writing = [&](File& output) { console.deliver(output, ""); }};
}

}  // namespace

Session::Session(const SolveOptions& options, int processes)
    : book(choose_book(options, options.machine.memory() / 4)),
      solver({.board = options.input.reading.dialect.board,
              .threads = options.machine.threads(),
              .memory = options.machine.memory() / 4 * (book ? 3 : 4),
              .book = book.get()}),
      tracked(solver, processes > 1 || !options.checkpoint.empty(), processes) {}

void run_solve(const SolveOptions& options, Session& session, Supervisor& supervisor,
               Console& console, const std::optional<RowWorkers>& workers) {
  const RowTotals totals = supervisor.run([&] {
    Inputs inputs = options.input.open(console, options.machine.memory());
    options.input.greet_if_interactive(console);
    return solve_files(
        session.solver, inputs, options, options.job(), events_for(options, supervisor, console),
        options.dry_run ? cost_estimators(session.tracked, options.question) : workers);
  });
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
