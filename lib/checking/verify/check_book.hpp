#pragma once

#include "books/book/strategy.hpp"
#include "books/book/walk.hpp"
#include "checking/verify/verdict.hpp"
#include "plumbing/jobs/shard.hpp"

namespace fourfold::core {

struct BookChecks {
  std::uint64_t sample = 0;  ///< How many positions of the deepest ply to solve afresh.
  std::uint64_t seed = 1;
  Shard shard;  ///< Of the sample.
  /// If not empty, the fresh scores are kept in this file until the sample is done, and those of an
  /// interrupted run are taken up.
  std::string journal;
  Resources resources;
  /// For comparing entries with their moves. With less, that takes more passes.
  std::size_t memory_for_positions = 256 * kMiB;
  /// For each thread. If given, the search is not trusted: each score that it finds is proven.
  std::optional<std::size_t> memory_for_proof;

  // Called by one thread at a time.
  std::function<void(const Verdict&)> on_fault;
  std::function<void(const Summary&)> on_result;
  Notify notify = ignore_note;
};

/// Checks in turn that the file is intact (throwing FileError if not), that every entry is there
/// and follows from its children, and a sample of the deepest ply. The solver must have no book.
void check_book(const Book& book, Solver& solver, const BookChecks& checks);

/// Checks that a strategy answers every reply, and by a search that none of its moves gives value
/// away. Of the checks' sample only the shard applies. The solver must have no book.
void check_strategy(const Strategy& strategy, Solver& solver, const BookChecks& checks);

}  // namespace fourfold::core
