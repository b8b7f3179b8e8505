#include "books/bookgen/tasks.hpp"

#include <thread>

#include "game/connect4/history.hpp"
#include "game/notation/moves.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

constexpr double kSlowSeconds = 0.5;
/// With no more empty cells, the neighbours' lemmas settle a short win sooner than a look for it.
constexpr int kEmptyCellsToStartAtDraw = 36;

/// A leaf is stored as either mirror image, but lemmas meet more often if all face one way.
Position facing_as(const Position& root, const Position& leaf) {
  return has_stones_of(root, leaf) ? leaf : leaf.mirrored();
}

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

void solve_chunk(Solver& solver, const Coverage& coverage, const Chunk& chunk,
                 const ThreadContext& context,
                 const std::function<void(const LeafResult&)>& report) {
  std::vector<Assignment> assignments(chunk.size());
  for (std::size_t index = 0; index < chunk.size(); ++index) {
    const Task& task = chunk[index];
    Assignment& assignment = assignments[index];
    assignment = {facing_as(coverage.roots.front().position, task.position),
                  {.weak = coverage.weak, .first_guess = task.guess, .known = task.known}};
    if (!task.guess && !coverage.weak && task.position.empty_cells() <= kEmptyCellsToStartAtDraw)
      assignment.query.first_guess = 0;
    assignment.query.on_bounds = [&](Bounds bounds) {
      if (assignment.budget.watch.seconds() > kSlowSeconds) report({task.leaf, bounds});
    };
  }
  solver.solve_all(
      assignments,
      [&](std::size_t index) {
        report({chunk[index].leaf, assignments[index].answer});
      },
      context);
}

void solve_tasks(Solver& solver, const Coverage& coverage, TaskSource& source,
                 const Heartbeat& heartbeat) {
  Batch batch{.threads = solver.options().threads};
  std::vector<Chunk> chunks(batch.slots());
  batch.read = [&](std::size_t slot, std::chrono::milliseconds wait) {
    const Arrival arrival = source.next(chunks[slot]);
    if (arrival == Arrival::kNotYet)
      std::this_thread::sleep_for(std::chrono::microseconds(wait) / 100);
    return arrival;
  };
  batch.work = [&](std::size_t slot, const ThreadContext& context) {
    source.prepare(chunks[slot]);
    solve_chunk(solver, coverage, chunks[slot], context,
                [&](const LeafResult& result) { source.report(result); });
    chunks[slot] = Chunk();
  };
  batch.write = [](std::size_t /*slot*/) {};
  batch.tick = [&] {
    heartbeat();
    source.tick();
  };
  batch.help = [&](const ThreadContext& context) { return solver.help(context); };
  batch.run();
}

}  // namespace fourfold::core
