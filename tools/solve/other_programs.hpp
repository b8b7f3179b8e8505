#pragma once

// To serve or to work under MPI, solve turns into a program of its own, with the same arguments.
// Those need large libraries, which would slow down every other start.

#include "options.hpp"

namespace fourfold::core {

/// Whether a launcher has started this process together with others that it should meet.
bool is_one_of_ranks(const SolveOptions& options);

// These replace the process, or throw FileError.
[[noreturn]] void become_server(char** argv);
[[noreturn]] void become_rank(char** argv);

}  // namespace fourfold::core
