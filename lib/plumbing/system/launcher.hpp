#pragma once

namespace fourfold::core {

/// What mpirun, mpiexec or srun says, in the environment, of the processes that it has started.
struct Launch {
  int processes = 1;
  int on_this_machine = 1;
  int cores_for_all = 1;  ///< What the processes on this machine have between them.
  bool offers_mpi = false;

  /// One process's cores, where it is bound to `allowed` and a quota leaves `usable` of those.
  [[nodiscard]] int share_of_cores(int allowed, int usable) const;
  [[nodiscard]] int share_of_cores() const;
};

Launch find_launch();

/// Whether this process only inherits all that, from a parent that the launcher has started.
bool is_started_by_a_rank();

}  // namespace fourfold::core
