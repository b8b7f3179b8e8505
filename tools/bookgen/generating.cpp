#include <fmt/core.h>

#include "bookgen/forecast.hpp"
#include "bookgen/generate.hpp"
#include "bookgen/parts.hpp"
#include "cluster/cluster.hpp"
#include "commands.hpp"

namespace fourfold {
namespace {

constexpr double kSampleSeconds = 3;

Job job_of(const BookgenOptions& options) {
  Record root;
  interpret({.form = RawRecord::Form::kPosition, .text = options.root}, options.dialect, root);
  if (!root.error.empty()) throw InputError("--from: " + root.error);
  if (root.position.is_over()) throw InputError("--from: that game is over");
  if (options.ply < root.position.stones()) {
    throw InputError(fmt::format("--ply counts all stones, so it must be at least the {} of --from",
                                 root.position.stones()));
  }
  const int ply = std::min(options.ply, options.dialect.board.cells());
  return {{root.position, ply, options.weak}, options.shard.value_or(Shard{})};
}

std::size_t book_cache(const BookgenOptions& options) {
  return options.book.empty() ? 0 : options.machine.memory() / 4;
}

std::unique_ptr<Book> book_to_reuse(const BookgenOptions& options) {
  if (options.book.empty()) return nullptr;
  auto book = open_book(options.book, book_cache(options));
  require_board(*book, options.dialect.board);
  return book;
}

SolverOptions solver_options(const BookgenOptions& options) {
  return {.board = options.dialect.board,
          .threads = options.machine.threads(),
          .memory = options.machine.memory() - book_cache(options)};
}

void report_shares(const std::vector<std::uint64_t>& settled, Console& console) {
  double total = 0;
  for (const std::uint64_t count : settled) total += static_cast<double>(count);
  for (std::size_t rank = 0; rank < settled.size(); ++rank) {
    console.note(fmt::format("rank {} solved {} positions ({:.0f}%)", rank, settled[rank],
                             100 * static_cast<double>(settled[rank]) / std::max(total, 1.0)));
  }
}

}  // namespace

void run_generate(BookgenOptions options, Console& console) {
  const Stopwatch watch;
  const Job job = job_of(options);
  std::optional<Cluster> cluster;
  if (Cluster::was_launched()) cluster.emplace();
  options.machine.share_among(Cluster::ranks_on_this_machine());
  Solver solver(solver_options(options));
  if (cluster && cluster->rank() != 0) {
    Cluster::follow(solver, options.weak, Console::throw_if_interrupted);
    return;
  }

  const auto book = book_to_reuse(options);
  Generation generation{.job = job,
                        .output = options.output,
                        .as_part = options.shard.has_value(),
                        .reuse = book.get(),
                        .resources = resources_for(options, console),
                        .notify = [&](const std::string& text) { console.note(text); }};
  if (cluster) {
    generation.solve_all = [&](TaskSource& source) {
      report_shares(cluster->lead(source, solver, options.weak), console);
    };
  }
  const GenerationReport report = generate(generation, solver);
  console.note(fmt::format("wrote {} ({}) in {}; {} positions searched, {} resumed", options.output,
                           describe_size(static_cast<double>(report.bytes)),
                           describe_duration(watch.seconds()), report.searched, report.resumed));
}

void run_dry(const BookgenOptions& options, Console& console) {
  const Job job = job_of(options);
  const auto book = book_to_reuse(options);
  const Resources resources = resources_for(options, console);
  const Stopwatch watch;
  const std::vector<Level> levels = walk(job.coverage, resources);
  // Backing up and writing the book take about twice as long as the walk.
  const double seconds_beside_search = 3 * watch.seconds();

  File out = File::standard_output();
  for (const PlyCount& count : count_positions(job.coverage, levels, resources)) {
    console.deliver(out, fmt::format("ply {}: {} positions, {} up to mirror\n", count.ply,
                                     count.positions, count.up_to_mirror));
  }
  Solver solver(solver_options(options));
  const Forecast cost =
      forecast(job, levels, book.get(), solver, kSampleSeconds, resources.observer);
  const double seconds = cost.seconds + seconds_beside_search;
  console.deliver(
      out,
      fmt::format("time: {} {} on {} thread{}, from {} of the {} positions to search\n",
                  cost.is_lower_limit ? "more than" : "about", describe_duration(seconds),
                  resources.threads, resources.threads == 1 ? "" : "s", cost.sampled, cost.tasks));
  out.write(fmt::format("memory: about {}, and up to {} for the search\n",
                        describe_size(cost.memory_bytes),
                        describe_size(static_cast<double>(options.machine.memory()))));
  out.write(fmt::format("size: about {}\n", describe_size(cost.book_bytes)));
}

void run_merge(const BookgenOptions& options, Console& console) {
  const std::uint64_t bytes =
      merge_parts(options.files, options.output, resources_for(options, console));
  console.note(
      fmt::format("wrote {} ({})", options.output, describe_size(static_cast<double>(bytes))));
}

}  // namespace fourfold
