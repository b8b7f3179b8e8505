// The program that solve turns into under an MPI launcher, with the same arguments.

#include "long_solve/ranks/solving_ranks.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/jobs/mpi/messages.hpp"
#include "plumbing/jobs/mpi/ranks.hpp"
#include "solve/run.hpp"

namespace fourfold::core {
namespace {

void run_rank(SolveOptions options, const std::string& command, Console& console) {
  // Ranks with other commands work alone, unless they would fight over one checkpoint.
  const Ranks ranks = options.checkpoint.empty() ? meet_ranks("solve", command)
                                                 : meet_ranks("solve " + command, "");
  options.machine.share_machine(ranks.on_this_machine, ranks.cores);
  if (ranks.rank != 0) options.checkpoint.clear();
  Session session(options, console, ranks.size);
  if (ranks.rank != 0) {
    follow_first_solver(session.tracker, options.question, Console::throw_if_interrupted);
  } else {
    lead_solvers(session.tracker, options.question, ranks.size, [&](const RowWorkers& workers) {
      if (ranks.size > 1) console.note(fmt::format("{} ranks work together", ranks.size));
      run_solve(options, session, console, options.reviews ? std::nullopt : std::optional(workers));
    });
  }
  mpi::close(0);
}

}  // namespace
}  // namespace fourfold::core

int main(int argc, char** argv) {
  using namespace fourfold::core;
  Console console("solve");
  console.add_remedies({{kNoRanks, "; --shard needs no MPI"}});
  const int exit_code = console.run([&] {
    if (const auto options = parse_options(argc, argv, console))
      run_rank(*options, fmt::to_string(fmt::join(argv + 1, argv + argc, " ")), console);
  });
  mpi::close(exit_code);
  return exit_code;
}
