#pragma once

#include "books/book/book_set.hpp"
#include "books/book/walk.hpp"
#include "books/bookgen/journal.hpp"
#include "options.hpp"

namespace fourfold::core {

/// What the positions may take: the memory that the search leaves.
inline Resources resources_for(const BookgenOptions& options, Console& console) {
  return {options.machine.threads(), usable_memory() - options.machine.memory(),
          console.observer()};
}

// In job.cpp.
BookJob job_of(const BookgenOptions& options, Console& console);
/// Also tells the user if the shipped book would be of use and is not among them.
BookSet books_to_reuse(const BookgenOptions& options, const BookJob& job, Console& console);
SolverOptions solver_options(const BookgenOptions& options);
/// Visits a file's positions. Throws an InputError that names the first line which has none.
void read_positions(const std::string& path, const BookgenOptions& options, Console& console,
                    const std::function<void(const Record&, const Moves&)>& visit);

// In generating.cpp.
void run_generate(const BookgenOptions& given, Console& console);
void run_merge(const BookgenOptions& options, Console& console);
void run_dry(const BookgenOptions& options, Console& console);

// In listing.cpp.
void run_info(const BookgenOptions& options, Console& console);
void run_dump(const BookgenOptions& options, Console& console);
void run_convert(const BookgenOptions& options, Console& console);
void run_sample(const BookgenOptions& options, Console& console);

}  // namespace fourfold::core
