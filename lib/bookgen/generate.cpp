#include "bookgen/generate.hpp"

#include <fmt/core.h>

#include "book/writer.hpp"
#include "bookgen/dispatcher.hpp"
#include "bookgen/parts.hpp"
#include "bookgen/reuse.hpp"

namespace fourfold {
namespace {

/// A leaf's share of the journal and of the book, or of a part, rounded up.
constexpr std::uint64_t kDiskBytesPerTask = 10;

void check_what_is_reused(const Generation& generation, const Level& leaves,
                          const Schedule& schedule, const LeafScores& scores,
                          const Journal& journal, Solver& solver) {
  const auto check = [&](const std::string& source, const auto& claim) {
    const std::size_t sample =
        check_sample(source, leaves, schedule, claim, solver, generation.resources.observer);
    generation.notify(sample == 0 ? fmt::format("{} knows nothing that this job needs", source)
                                  : fmt::format("{} agrees with {} fresh solves", source, sample));
  };
  if (journal.solver_version() != kSolverVersion) {
    check(journal.name(), [&](std::uint64_t leaf) { return scores.bounds(leaf); });
  }
  const Book* book = generation.reuse;
  if (book == nullptr) return;
  if (book->info().imported) {
    generation.notify(
        fmt::format("{} is imported, so its scores are only first guesses", book->info().name));
  } else {
    check(book->info().name,
          [&](std::uint64_t leaf) { return implied_by(*book, leaves.position(leaf)); });
  }
}

/// Settles every leaf of the job's shard. Returns the part file, if that is what is wanted.
std::string solve_leaves(const Generation& generation, Level& leaves, Journal& journal,
                         const ReplacementFile& output, Solver& solver, GenerationReport& report) {
  const Schedule schedule(leaves, generation.job.shard, generation.resources.observer);
  LeafScores scores(leaves, generation.job.coverage.weak);
  journal.replay([&](const Finding& finding) { scores.add(finding); });
  check_what_is_reused(generation, leaves, schedule, scores, journal, solver);

  Dispatcher dispatcher(scores, schedule, &journal, generation.reuse,
                        generation.resources.observer);
  report.searched = dispatcher.open_tasks();
  report.resumed = schedule.size() - report.searched;
  dispatcher.announce_resumption(generation.notify);
  output.require_space(report.searched * kDiskBytesPerTask);
  dispatcher.save_after([&] {
    if (generation.solve_all) return generation.solve_all(dispatcher);
    solve_tasks(solver, generation.job.coverage.weak, dispatcher);
  });
  return generation.as_part ? encode_part(generation.job, schedule, scores) : "";
}

}  // namespace

GenerationReport generate(const Generation& generation, Solver& solver) {
  const Coverage& coverage = generation.job.coverage;
  if (generation.reuse != nullptr) require_board(*generation.reuse, coverage.board());
  ReplacementFile output(generation.output);
  Journal journal(generation.output + ".journal", generation.job);

  GenerationReport report;
  std::vector<Level> levels = walk(coverage, generation.resources);
  std::string bytes = solve_leaves(generation, levels.back(), journal, output, solver, report);
  if (!generation.as_part) {
    back_up(levels, coverage.weak, generation.resources);
    bytes = encode_book(coverage, levels, Origin::kSolved, generation.resources);
  }
  output.write(bytes);
  output.commit();
  journal.discard();
  report.bytes = bytes.size();
  return report;
}

}  // namespace fourfold
