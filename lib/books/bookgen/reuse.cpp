#include "books/bookgen/reuse.hpp"

#include "game/notation/moves.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core {
namespace {

/// One claim in a hundred is checked, within these limits.
constexpr std::size_t kSmallestSample = 32;
constexpr std::size_t kLargestSample = 2000;

}  // namespace

void advise(const std::vector<const Book*>& books, Task& task) {
  for (const Book* book : books) {
    const Bounds implied = implied_by(*book, task.position);
    if (!book->info().imported) {
      task.known &= implied;
    } else if (implied.is_exact()) {
      task.guess = implied.lower;
    }
    if (task.known.lower > task.known.upper) {
      throw FileError(fmt::format("{}: not to be trusted: it contradicts what else is known of {}",
                                  book->info().name, format_position(task.position)));
    }
  }
}

std::size_t check_sample(const std::string& source, const Level& leaves, const Schedule& schedule,
                         const std::function<Bounds(std::uint64_t leaf)>& claim, Solver& solver,
                         const Observer& observer) {
  LeafSample claimed(kLargestSample, schedule.size());
  for_each_range("reading " + source, schedule.size(), 4096, solver.options().threads, observer,
                 [&](std::size_t first, std::size_t end) {
                   Leaves found;
                   for (std::size_t turn = first; turn < end; ++turn) {
                     if (claim(schedule.leaf(turn)) != Bounds{})
                       found.push_back(schedule.leaf(turn));
                   }
                   claimed.offer(found);
                 });
  const Leaves sample =
      claimed.take(std::max<std::uint64_t>(claimed.offered() / 100, kSmallestSample));

  for_each_job(
      solver, "checking " + source, sample.size(), observer,
      [&](std::size_t index, const ThreadContext& context) {
        const Position position = leaves.position(sample[index]);
        const int score = solver.score(position, {}, context);
        if (claim(sample[index]).contains(score)) return;
        throw FileError(fmt::format("{}: not to be trusted: {} scores {}, which it rules out",
                                    source, format_position(position), score));
      });
  return sample.size();
}

}  // namespace fourfold::core
