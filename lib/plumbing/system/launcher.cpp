#include "plumbing/system/launcher.hpp"

#include <omp.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "plumbing/base/text.hpp"
#include "plumbing/system/machine.hpp"

namespace fourfold::core {
namespace {

/// What tells a process its rank, and in which launch.
constexpr std::string_view kPlaceInLaunch =
    "OMPI_COMM_WORLD_RANK OMPI_COMM_WORLD_SIZE MPI_LOCALNRANKS PMI_RANK PMI_SIZE PMI_FD PMIX_RANK "
    "PMIX_NAMESPACE";

bool is_set(const char* name) { return !environment(name).empty(); }

int count_in(const char* name, int otherwise) {
  return std::max(parse_number<int>(environment(name)).value_or(otherwise), 1);
}

Launch launch_by_slurm(int machine_cores) {
  const bool offers_mpi = is_set("PMIX_RANK") || is_set("PMI_SIZE");
  // `srun --pty bash` leaves one shell, however many tasks it has.
  if (is_set("SLURM_PTY_PORT") && !offers_mpi) return {};
  // A batch script has SLURM_NTASKS too, though it runs only once.
  const int tasks = count_in("SLURM_STEP_NUM_TASKS", offers_mpi ? count_in("SLURM_NTASKS", 1) : 1);
  const auto neighbours = std::ssize(split(environment("SLURM_GTIDS"), ","));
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
  static const auto cores = static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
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
  std::ifstream variables("/proc/" + std::to_string(getppid()) + "/environ");
  std::set<std::string> own;
  for (const std::string_view name : split(kPlaceInLaunch, " ")) {
    const std::string_view value = environment(std::string(name).c_str());
    if (!value.empty()) own.insert(std::string(name).append("=").append(value));
  }
  const bool has_any = !own.empty();
  for (std::string variable; std::getline(variables, variable, '\0');) own.erase(variable);
  return has_any && own.empty();
}

}  // namespace fourfold::core
