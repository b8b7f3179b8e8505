#include "plumbing/system/launcher.hpp"

#include <unistd.h>

#include <utility>

#include "testing.hpp"

namespace fourfold::core {
namespace {

/// With those variables and no others.
Launch launch_with(std::vector<std::string> variables) {
  std::vector<char*> environment(variables.size() + 1);
  for (std::size_t index = 0; index < variables.size(); ++index)
    environment[index] = variables[index].data();
  char** real = std::exchange(environ, environment.data());
  const Launch launch = find_launch();
  environ = real;
  return launch;
}

TEST_CASE("each launcher's processes are counted", "[system]") {
  const auto told = [](std::vector<std::string> variables) {
    const Launch launch = launch_with(std::move(variables));
    return std::to_string(launch.on_this_machine) + " of " + std::to_string(launch.processes) +
           (launch.offers_mpi ? " with MPI" : "");
  };
  CHECK(told({}) == "1 of 1");
  CHECK(told({"OMPI_COMM_WORLD_SIZE=8", "OMPI_COMM_WORLD_LOCAL_SIZE=2"}) == "2 of 8 with MPI");
  CHECK(told({"PMI_SIZE=8", "MPI_LOCALNRANKS=2", "SLURM_STEP_NUM_TASKS=4"}) == "2 of 8 with MPI");
  CHECK(told({"PMI_SIZE=8", "SLURM_STEP_NUM_TASKS=8", "SLURM_GTIDS=4,5"}) == "2 of 8 with MPI");
  CHECK(told({"PMIX_RANK=4", "SLURM_NTASKS=8", "SLURM_GTIDS=4,5"}) == "2 of 8 with MPI");
  CHECK(told({"SLURM_STEP_NUM_TASKS=8", "SLURM_GTIDS=4,5,6"}) == "3 of 8");
  // One process in a larger allocation: a batch script, a shell, and `mpirun -n 1`.
  CHECK(told({"SLURM_NTASKS=8", "SLURM_GTIDS=0"}) == "1 of 1");
  CHECK(told({"SLURM_STEP_NUM_TASKS=2", "SLURM_GTIDS=0,1", "SLURM_PTY_PORT=1"}) == "1 of 1");
  CHECK(told({"OMPI_COMM_WORLD_SIZE=1", "PMIX_RANK=0", "SLURM_NTASKS=8"}) == "1 of 1 with MPI");
}

TEST_CASE("the processes on a machine divide the cores that they have in common", "[system]") {
  const Launch four =
      launch_with({"SLURM_STEP_NUM_TASKS=4", "SLURM_GTIDS=0,1,2,3", "SLURM_CPUS_ON_NODE=32"});
  CHECK(four.share_of_cores(32, 32) == 8);
  CHECK(four.share_of_cores(8, 8) == 8);
  CHECK(four.share_of_cores(2, 2) == 2);
  CHECK(four.share_of_cores(32, 12) == 3);
  CHECK(four.share_of_cores(32, 2) == 1);
  CHECK(launch_with({}).share_of_cores(32, 12) == 12);
}

}  // namespace
}  // namespace fourfold::core
