#pragma once

// A book's search over MPI. Rank 0 owns the job and its files; the others ask it for tasks whenever
// they run short, and need no disk. A rank that dies ends the run, and the journal lets any other
// set of ranks continue.

#include <cstdint>
#include <vector>

#include "books/bookgen/dispatcher.hpp"
#include "plumbing/jobs/mpi/ranks.hpp"

namespace fourfold::core {

/// As `meet_ranks`, for a book or a part of one.
Ranks meet_for_book(const BookJob& job, bool as_part);

/// On rank 0: gets all tasks solved, here and by the other ranks. Returns how many each settled.
std::vector<std::uint64_t> lead_ranks(Dispatcher& dispatcher, int ranks, Solver& solver,
                                      const Coverage& coverage);
/// On rank 0, instead: tells the other ranks that there are no tasks.
void dismiss_followers(int ranks);
/// On any other rank: solves tasks until rank 0 has no more.
void follow_first_rank(Solver& solver, const Coverage& coverage, const Heartbeat& heartbeat);

}  // namespace fourfold::core
