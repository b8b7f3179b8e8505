#pragma once

#include <cstdint>
#include <vector>

#include "bookgen/tasks.hpp"

namespace fourfold {

/// This process's place among those that an MPI launcher started. Rank 0 owns the job and its
/// files; the others ask it for tasks whenever they run short, and need no disk. A rank that dies
/// ends the run, and the journal lets any other set of ranks continue.
class Cluster {
 public:
  /// Whether an MPI launcher started this process as one of several.
  static bool was_launched();
  /// How many ranks share this machine, as far as the launcher says.
  static int ranks_on_this_machine();

  /// Throws InputError in a build without MPI.
  Cluster();

  [[nodiscard]] int rank() const { return rank_; }

  /// On rank 0: gets all the source's tasks solved, here and by the other ranks. Returns how many
  /// each rank settled.
  std::vector<std::uint64_t> lead(TaskSource& source, Solver& solver, bool weak) const;
  /// On any other rank: solves tasks until rank 0 has no more.
  static void follow(Solver& solver, bool weak, const Heartbeat& heartbeat);

  /// Every rank calls this last, with its exit code. Any but 0 ends all ranks at once.
  static void leave(int exit_code);

 private:
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace fourfold
