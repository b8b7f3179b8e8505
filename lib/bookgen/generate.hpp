#pragma once

#include <functional>
#include <string>

#include "book/walk.hpp"
#include "bookgen/journal.hpp"

namespace fourfold {

struct Generation {
  Job job;
  std::string output;
  bool as_part = false;  ///< Write a part file for `merge_parts`, not a book.
  const Book* reuse = nullptr;
  Resources resources;
  /// Gets every task of the source solved; by default on this process's solver.
  std::function<void(TaskSource&)> solve_all;
  /// Told what the user should know, such as that earlier work was taken up.
  std::function<void(const std::string&)> notify = [](const std::string&) {};
};

struct GenerationReport {
  std::uint64_t searched = 0;  ///< Leaves that this run settled.
  std::uint64_t resumed = 0;   ///< Leaves that earlier runs had settled.
  std::uint64_t bytes = 0;
};

/// Makes a book, keeping its findings in OUTPUT.journal until the book is safely written. After any
/// failure or interruption, the same call continues. The solver must have no book.
GenerationReport generate(const Generation& generation, Solver& solver);

}  // namespace fourfold
