#include "run.hpp"

#include "books/book/shelf.hpp"
#include "game/notation/moves.hpp"
#include "long_solve/tracking/dry_run.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/jobs/output.hpp"
#include "plumbing/system/disk.hpp"
#include "plumbing/system/same_file.hpp"
#include "solving/npz_format.hpp"
#include "solving/picture.hpp"
#include "solving/pons_protocol.hpp"
#include "solving/review_format.hpp"
#include "solving/review_text.hpp"
#include "solving/solve_rows.hpp"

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

Output choose_output(const SolveOptions& options) {
  return Output({options.output == "-" ? "" : options.output, options.resume,
                 options.format == OutputFormat::kCsv, options.job()});
}

std::unique_ptr<RowFormat> choose_format(const SolveOptions& options, Output& output) {
  const bool weak = options.question.query.weak;
  FieldChoice choice{options.format, options.fields, options.input.reading.dialect, weak};
  if (options.as_pons) return make_pons_format(choice, options.fields_are_given);
  if (options.dry_run) return make_cost_format();
  if (options.show) return make_picture_format(weak, output.file().shows_colour());
  // A program at the other end of a pipe counts on one line of text for each that it sends.
  choice.is_marked = !output.is_unmarked() &&
                     (options.format != OutputFormat::kText || output.file().is_regular());
  if (!options.reviews_rows) return make_row_format(choice);
  return options.format == OutputFormat::kText ? make_review_text_format(weak)
                                               : make_review_table_format(make_row_format(choice));
}

/// What each way of answering works with.
struct Run {
  const SolveOptions& options;
  Solver& solver;
  Supervisor& supervisor;
  Console& console;
  std::optional<RowWorkers> workers;
};

RowTotals review(const Run& run) {
  const SolveOptions& options = run.options;
  const Dialect& dialect = options.input.reading.dialect;
  Moves moves;
  play_moves(trim(options.review), dialect.board, dialect.zero_based, &moves);
  Output output = choose_output(options);
  Review review;
  for_each_job(
      run.solver, "reviewing", 1, [&](const Progress& now) { run.supervisor.show(now); },
      [&](std::size_t /*job*/, const ThreadContext& context) {
        review = review_game(run.solver, moves, options.question, context);
      });
  output.start();
  run.console.deliver(
      output.file(),
      describe_review(review, dialect.board, options.question.query.weak, dialect.zero_based));
  output.save();
  return {.answered = moves.size() + 1, .limits_expired = review.limits_expired};
}

/// All but where the rows go.
RowJob row_job(const Run& run, Inputs& inputs) {
  const SolveOptions& options = run.options;
  Console& console = run.console;
  RowJob job{.question = options.question,
             .reviews = options.reviews_rows,
             .shard = options.shard,
             .workers = run.workers};
  job.read = [&](Record& record, Wait wait) { return inputs.next(record, wait); };
  job.on_refused = [&](const Record& record) {
    console.complain(kExitRefused, options.as_pons ? record.error : record.refusal());
  };
  job.notify = [&](const Problem& problem) { console.note(console.remedies().explain(problem)); };
  job.on_progress = [&](const RowTotals& totals) {
    if (options.as_pons) return Console::throw_if_interrupted();
    run.supervisor.show({"solving", totals.rows, options.shard.share_of(inputs.estimated_total())});
  };
  job.runner.batch.rest = [&] { console.rest(); };
  options.input.greet_if_interactive(console);
  return job;
}

RowTotals solve_into_arrays(const Run& run) {
  const SolveOptions& options = run.options;
  Solver& solver = run.solver;
  Console& console = run.console;
  Inputs inputs = options.input.open(console, options.machine.memory());
  refuse_as_output(options.output, options.input.paths_to_read());
  ReplacementFile file(options.output);
  NpzFormat format({solver.options().board, options.array_layout, options.question.query.weak,
                    options.adds_mirrors});
  Output rows(File::open_scratch(options.output));
  const RowTotals totals = solve_rows(solver, format, row_job(run, inputs), rows);
  if (inputs.failure() || totals.is_in_doubt || (totals.answered == 0 && totals.rows > 0)) {
    console.note(printable(options.output) + " is not written");
  } else {
    format.archive(rows.file(), file.draft(), Console::throw_if_interrupted);
    file.commit();
  }
  return totals;
}

RowTotals solve_input(const Run& run) {
  const SolveOptions& options = run.options;
  Solver& solver = run.solver;
  Console& console = run.console;
  Inputs inputs = options.input.open(console, options.machine.memory());
  Output output = choose_output(options);
  File standard_input = File::open_to_read("-");
  std::optional<PonsInput> pons_input;
  if (options.as_pons) pons_input.emplace(bytes_of(standard_input), solver.options().board);
  if (output.rows_present() > 0)
    console.note(
        fmt::format("resuming after {} rows of {}", output.rows_present(), options.output));

  RowJob job = row_job(run, inputs);
  const auto has = [&](Field field) {
    return std::count(options.fields.begin(), options.fields.end(), field) > 0;
  };
  job.repeats_last_answers = !has(Field::kPosition) && !has(Field::kKey) && !options.is_limited();
  job.read = [&](Record& record, Wait wait) {
    if (pons_input) return pons_input->next(record, wait);
    const Arrival arrival = inputs.next(record, wait);
    // A later run may be able to read that file, and must not find other rows in its place.
    if (output.can_be_resumed() && inputs.failure() == kCallFailed)
      throw FileError("stopping at that file, so that the run can be resumed");
    return arrival;
  };
  // That takes the progress line out of the way.
  job.runner.before_writing = [&] { console.deliver(output.file(), ""); };
  job.runner.has_lost_input = [&] { return inputs.failure().has_value(); };
  job.runner.on_saved = [&] {
    const bool resumes =
        output.can_be_resumed() && !options.show && !options.as_pons && !options.reviews_rows;
    console.note(fmt::format("the rows so far are saved in {}{}", printable(options.output),
                             resumes ? "; --resume goes on from there" : ""));
  };
  return solve_rows(solver, *choose_format(options, output), job, output);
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
  const Run run{options, session.solver, supervisor, console,
                options.dry_run ? cost_estimators(session.tracked, options.question) : workers};
  const auto work = !options.review.empty()                ? review
                    : options.format == OutputFormat::kNpz ? solve_into_arrays
                                                           : solve_input;
  const RowTotals totals = supervisor.run([&] { return work(run); });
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
