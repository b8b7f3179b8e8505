#pragma once

#include <functional>
#include <string>

#include "books/book/book.hpp"
#include "books/bookgen/schedule.hpp"
#include "books/bookgen/tasks.hpp"

namespace fourfold::core {

/// Gives a task what the books imply: as bounds, or as a mere guess if a book is imported.
/// Throws FileError if they contradict what is known.
void advise(const std::vector<const Book*>& books, Task& task);

/// Solves afresh a sample of the scheduled leaves about which `claim` says something. Throws a
/// FileError that names `source` if a claim is false. Returns the size of the sample.
/// `claim` is called from several threads.
std::size_t check_sample(const std::string& source, const Level& leaves, const Schedule& schedule,
                         const std::function<Bounds(std::uint64_t leaf)>& claim, Solver& solver,
                         const Observer& observer);

}  // namespace fourfold::core
