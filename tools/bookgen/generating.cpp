#include <algorithm>

#include "books/bookgen/generate.hpp"
#include "books/bookgen/merge.hpp"
#include "books/by_cost/by_cost.hpp"
#include "books/cluster/cluster.hpp"
#include "books/dry_run/dry_run.hpp"
#include "commands.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

void report_shares(const std::vector<std::uint64_t>& settled, Console& console) {
  double total = 0;
  for (const std::uint64_t count : settled) total += static_cast<double>(count);
  for (std::size_t rank = 0; rank < settled.size(); ++rank) {
    console.note(fmt::format("rank {} solved {} positions ({:.0f}%)", rank, settled[rank],
                             100 * static_cast<double>(settled[rank]) / std::max(total, 1.0)));
  }
}

void note_finished(const std::string& output, Console& console) {
  console.note(printable(output) + " is finished already, and its checksums are right");
}

std::string describe_written(const std::string& output) {
  return fmt::format("wrote {} ({})", output, describe_size(std::filesystem::file_size(output)));
}

Generation generation_of(const BookgenOptions& options, const BookJob& job, const BookSet& books,
                         Console& console) {
  return {.job = job,
          .output = options.output,
          .as_part = options.shard.has_value(),
          .reuse = books.books(),
          .resources = resources_for(options, console),
          .notify = [&](const std::string& text) { console.note(text); }};
}

/// Throws InputError if only some are.
bool are_books(const std::vector<std::string>& paths) {
  // A pipe can be read only once, and is taken for a part.
  const auto is_book = [](const std::string& path) {
    return std::filesystem::is_regular_file(path) && looks_like_book(FileContents(path).bytes());
  };
  const bool first_is_book = is_book(paths[0]);
  for (const std::string& path : paths) {
    if (is_book(path) == first_is_book || !std::filesystem::exists(path)) continue;
    throw InputError(fmt::format(
        "merge joins either parts or books, but {} is a book and {} is not",
        printable(first_is_book ? paths[0] : path), printable(first_is_book ? path : paths[0])));
  }
  return first_is_book;
}

}  // namespace

void run_generate(const BookgenOptions& given, Console& console) {
  BookgenOptions options = given;
  const Stopwatch watch;
  const BookJob job = job_of(options, console);
  const Ranks ranks = meet_for_book(job, options.shard.has_value());
  if (options.cost > 0 && ranks.size > 1)
    throw InputError(
        "--cost runs in one process; make the full book on the ranks, and give it by -b");
  options.machine.share_machine(ranks.on_this_machine, ranks.cores);
  Solver solver(solver_options(options));
  if (ranks.rank != 0)
    return follow_first_rank(solver, job.coverage, Console::throw_if_interrupted);

  const BookSet books = books_to_reuse(options, job, console);
  Generation generation = generation_of(options, job, books, console);
  if (ranks.size > 1) {
    console.note(fmt::format("{} ranks work together on {}; rank 0 has {} thread{}", ranks.size,
                             job.describe(), solver.options().threads,
                             solver.options().threads == 1 ? "" : "s"));
    generation.solve_all = [&](Dispatcher& dispatcher) {
      report_shares(lead_ranks(dispatcher, ranks.size, solver, job.coverage), console);
    };
  }
  const GenerationReport report =
      options.cost > 0 ? generate_by_cost({job.coverage, options.cost, options.conversion.sides},
                                          generation, solver)
                       : generate(generation, solver);
  if (report.was_finished) {
    dismiss_followers(ranks.size);
    return note_finished(options.output, console);
  }
  const std::string work =
      fmt::format("; {} positions searched, {} resumed", report.searched, report.resumed);
  console.note(fmt::format("{} in {}{}", describe_written(options.output),
                           describe_duration(watch.seconds()), options.cost > 0 ? "" : work));
}

void run_dry(const BookgenOptions& options, Console& console) {
  const BookJob job = job_of(options, console);
  const BookSet books = books_to_reuse(options, job, console);
  File out = File::standard_output();
  const Notify print = [&](const std::string& line) { console.deliver(out, line + '\n'); };
  if (!forecast_book({job.coverage, options.cost, options.conversion.sides},
                     generation_of(options, job, books, console), solver_options(options), print))
    print("far cheaper, and enough to play perfectly: --side first --weak --cost 1000000");
}

void run_merge(const BookgenOptions& options, Console& console) {
  const Merge merge{.paths = options.files,
                    .output = options.output,
                    .resources = resources_for(options, console),
                    .table_memory = options.machine.memory(),
                    .weak = options.weak,
                    .notify = [&](const std::string& text) { console.note(text); }};
  const bool of_books = are_books(options.files);
  if (options.weak && !of_books) throw InputError("--weak is for merging books, not parts");
  if (of_books) {
    merge_books(merge);
  } else if (!merge_parts(merge)) {
    return note_finished(options.output, console);
  }
  console.note(describe_written(options.output));
}

}  // namespace fourfold::core
