#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "books/book/book.hpp"
#include "game/search/solver.hpp"

namespace fourfold::core {

/// A position of the deepest ply that needs a search. A *leaf* is its index in that level.
struct Task {
  std::uint64_t leaf = 0;
  Position position;
  Bounds known;
  std::optional<int> guess;
};

/// Gives a task what the books imply: as bounds, or as a mere guess if a book is imported.
/// Throws FileError if they contradict what is known.
void advise(const std::vector<const Book*>& books, Task& task);

/// Similar positions, which one thread solves in a row.
using Chunk = std::vector<Task>;

/// What has been proven about a leaf; not necessarily all that is wanted.
struct LeafResult {
  std::uint64_t leaf = 0;
  Bounds bounds;

  bool operator==(const LeafResult&) const = default;
};

/// Reports each task, and on the way the bounds of a slow one.
void solve_chunk(Solver& solver, const Coverage& coverage, const Chunk& chunk,
                 const ThreadContext& context,
                 const std::function<void(const LeafResult&)>& report);

/// Where a process gets its tasks and leaves its results. Any thread may call, at any time.
class TaskSource {
 public:
  virtual ~TaskSource() = default;

  virtual Arrival next(Chunk& chunk) = 0;
  /// Completes a chunk on the thread that will solve it, where that keeps no other waiting.
  virtual void prepare(Chunk& /*chunk*/) {}
  virtual void report(const LeafResult& result) = 0;
  /// Called every few milliseconds, by one thread at a time. It may throw to stop the work.
  virtual void tick() = 0;
};

/// Solves, on all the solver's threads, until the source has no more. The heartbeat comes before
/// each tick.
void solve_tasks(
    Solver& solver, const Coverage& coverage, TaskSource& source,
    const Heartbeat& heartbeat = [] {});

}  // namespace fourfold::core
