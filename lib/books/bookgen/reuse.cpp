#include "books/bookgen/generate.hpp"
#include "game/notation/moves.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core {
namespace {

/// One claim in a hundred is checked, within these limits.
constexpr std::size_t kSmallestSample = 32;
constexpr std::size_t kLargestSample = 2000;

/// `claim` is called from several threads.
void check_sample(const std::string& source, const std::function<Bounds(std::uint64_t leaf)>& claim,
                  const Generation& generation, const Leaves& schedule, const LeafScores& scores,
                  Solver& solver) {
  const Observer& observer = generation.resources.observer;
  LeafSample claimed(kLargestSample, schedule.size());
  for_each_range("reading " + source, schedule.size(), 4096, solver.options().threads, observer,
                 [&](std::size_t first, std::size_t end) {
                   Leaves found;
                   for (std::size_t turn = first; turn < end; ++turn) {
                     if (claim(schedule[turn]) != Bounds{}) found.push_back(schedule[turn]);
                   }
                   claimed.offer(found);
                 });
  const Leaves sample =
      claimed.take(std::max<std::uint64_t>(claimed.offered() / 100, kSmallestSample));

  for_each_job(
      solver, "checking " + source, sample.size(), observer,
      [&](std::size_t index, const ThreadContext& context) {
        const Position position = scores.position(sample[index]);
        const int score = solver.score(position, {}, context);
        if (claim(sample[index]).contains(score)) return;
        throw FileError(fmt::format("{}: not to be trusted: {} scores {}, which it rules out",
                                    source, format_position(position), score));
      });
  generation.notify(sample.empty()
                        ? fmt::format("{} knows nothing that this job needs", source)
                        : fmt::format("{} agrees with {} fresh solves", source, sample.size()));
}

}  // namespace

void check_what_is_reused(const Generation& generation, const Leaves& schedule,
                          const LeafScores& scores, const Journal& journal, Solver& solver) {
  if (journal.header().solver_version != kSolverVersion) {
    const auto claim = [&](std::uint64_t leaf) { return scores.bounds(leaf); };
    check_sample(journal.name(), claim, generation, schedule, scores, solver);
  }
  for (const Book* book : generation.reuse) {
    const std::string& name = book->info().name;
    if (book->info().imported) {
      generation.notify(name + " is imported, so its scores are only first guesses");
    } else {
      const auto claim = [&](std::uint64_t leaf) {
        return implied_by(*book, scores.position(leaf));
      };
      check_sample(name, claim, generation, schedule, scores, solver);
    }
  }
}

}  // namespace fourfold::core
