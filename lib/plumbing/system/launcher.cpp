#include "plumbing/system/launcher.hpp"

#include <omp.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <set>

#include "plumbing/base/text.hpp"
#include "plumbing/system/machine.hpp"

namespace fourfold::core {
namespace {

/// What tells a process its rank, and in which launch.
constexpr std::array kPlaceInLaunch{"OMPI_COMM_WORLD_RANK",
                                    "OMPI_COMM_WORLD_SIZE",
                                    "MPI_LOCALNRANKS",
                                    "PMI_RANK",
                                    "PMI_SIZE",
                                    "PMI_FD",
                                    "PMIX_RANK",
                                    "PMIX_NAMESPACE"};

bool is_set(const char* name) { return std::getenv(name) != nullptr; }

int count_in(const char* name, int otherwise) {
  const char* value = std::getenv(name);
  return std::max(parse_number<int>(value != nullptr ? value : "").value_or(otherwise), 1);
}

Launch launch_by_slurm(int machine_cores) {
  const bool offers_mpi = is_set("PMIX_RANK") || is_set("PMI_SIZE");
  // `srun --pty bash` leaves one shell, however many tasks it has.
  if (is_set("SLURM_PTY_PORT") && !offers_mpi) return {};
  // A batch script has SLURM_NTASKS too, though it runs only once.
  const int tasks = count_in("SLURM_STEP_NUM_TASKS", offers_mpi ? count_in("SLURM_NTASKS", 1) : 1);
  const char* local_tasks = std::getenv("SLURM_GTIDS");
  const auto neighbours = std::ssize(split(local_tasks != nullptr ? local_tasks : "", ","));
  return {tasks, std::clamp(static_cast<int>(neighbours), 1, tasks),
          count_in("SLURM_CPUS_ON_NODE", machine_cores), offers_mpi};
}

}  // namespace

int Launch::share_of_cores(int allowed, int usable) const {
  if (on_this_machine == 1) return usable;
  // A process that is bound to cores of its own has its share already, but a quota is common.
  const int common = usable < allowed ? usable : cores_for_all;
  return std::clamp(common / on_this_machine, 1, usable);
}

int Launch::share_of_cores() const { return share_of_cores(omp_get_num_procs(), usable_cores()); }

// Within a Slurm job mpirun starts its own servers with srun, whose variables then describe those.
Launch find_launch() {
  const auto cores = static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
  if (is_set("OMPI_COMM_WORLD_SIZE")) {
    return {count_in("OMPI_COMM_WORLD_SIZE", 1), count_in("OMPI_COMM_WORLD_LOCAL_SIZE", 1), cores,
            true};
  }
  if (is_set("MPI_LOCALNRANKS"))
    return {count_in("PMI_SIZE", 1), count_in("MPI_LOCALNRANKS", 1), cores, true};
  Launch launch = launch_by_slurm(cores);
  launch.processes = count_in("PMI_SIZE", launch.processes);
  return launch;
}

// A launcher may itself have inherited a rank's variables, as in a shell of srun. But only a parent
// that is this rank has every one of them, and with the same value.
bool is_started_by_a_rank() {
  std::ifstream environment("/proc/" + std::to_string(getppid()) + "/environ");
  std::set<std::string> parents;
  for (std::string variable; std::getline(environment, variable, '\0');) parents.insert(variable);
  bool has_any = false;
  for (const char* name : kPlaceInLaunch) {
    const char* value = std::getenv(name);
    if (value == nullptr) continue;
    if (!parents.contains(std::string(name) + '=' + value)) return false;
    has_any = true;
  }
  return has_any;
}

}  // namespace fourfold::core
