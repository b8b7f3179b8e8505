#pragma once

#include <functional>
#include <string>
#include <vector>

#include "books/bookgen/dispatcher.hpp"

namespace fourfold::core {

struct Generation {
  BookJob job;
  std::string output;
  bool as_part = false;  ///< Write a part file for `merge_parts`, not a book.
  std::vector<const Book*> reuse;
  Resources resources;
  /// Adds what is known of the leaves from elsewhere than the journal.
  std::function<void(Level&, LeafScores&)> recall;
  /// Gets every task solved; by default on this process's solver.
  std::function<void(Dispatcher&)> solve_all;
  Notify notify = ignore_note;
};

struct GenerationReport {
  std::uint64_t searched = 0;  ///< Leaves that this run settled.
  std::uint64_t resumed = 0;   ///< Leaves that earlier runs had settled.
  bool was_finished = false;   ///< The output was this job's result already.
};

/// About how much a job takes beside the solver's memory.
double memory_to_generate(const BookJob& job, bool as_part);

/// Whether the file is the job's finished book or part, with every checksum right. Throws FileError
/// if it is a damaged one. Where work may be replaced, nothing counts as finished.
bool is_finished(const std::string& path, const BookJob& job, bool as_part);

/// Solves afresh a sample of what each reused book says of the scheduled leaves, and likewise of
/// the `scores` if another version's journal gave them. Throws a FileError that names a false
/// source.
void check_what_is_reused(const Generation& generation, const Leaves& schedule,
                          const LeafScores& scores, const Journal& journal, Solver& solver);

/// Makes a book, keeping its results in OUTPUT.journal until the book is safely written. After any
/// failure or interruption, the same call continues, and after success it ends at once.
/// The solver must have no book.
GenerationReport generate(const Generation& generation, Solver& solver);

}  // namespace fourfold::core
