#include "plumbing/jobs/mpi/ranks.hpp"

#include <sched.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <bitset>
#include <set>
#include <sstream>

#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/base/version.hpp"
#include "plumbing/jobs/mpi/messages.hpp"
#include "plumbing/system/launcher.hpp"
#include "plumbing/system/machine.hpp"

// Each rank introduces itself to rank 0, which answers with its place among the others.

namespace fourfold::core {
namespace {

using CoreMask = std::bitset<CPU_SETSIZE>;

struct Rank {
  std::string machine;
  CoreMask allowed;
  int usable = 1;  ///< Fewer than are allowed if there is a quota.
  std::string job;
  std::string part;

  explicit Rank(const std::string& introduction) {
    std::istringstream in(introduction);
    in >> machine >> allowed >> usable >> std::ws;
    std::getline(std::getline(in, job, '\0'), part, '\0');
  }
};

std::string introduce(const std::string& job, const std::string& part) {
  std::array<char, 256> machine{};
  gethostname(machine.data(), machine.size() - 1);
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  return fmt::format("@{} {} {} {}, in fourfold {}{}{}", machine.data(),
                     std::bit_cast<CoreMask>(allowed).to_string(), usable_cores(), job, version(),
                     '\0', part);
}

bool work_together(const std::vector<Rank>& all) {
  std::set<std::string> parts;
  for (std::size_t rank = 0; rank < all.size(); ++rank) {
    if (all[rank].job.empty())
      throw InputError(fmt::format("rank {} runs another release than rank 0", rank));
    if (all[rank].job != all[0].job) {
      throw InputError(fmt::format("rank {} has another job: it is {}, but rank 0 has {}", rank,
                                   printable(all[rank].job), all[0].job));
    }
    parts.insert(all[rank].part);
  }
  if (parts.size() != 1 && (parts.size() != all.size() || parts.contains("")))
    throw InputError("the ranks must all have the same part of the job, or each another");
  return parts.size() == 1;
}

/// Ranks divide the cores to which several are bound, and a container's quota.
std::string place_of(const Rank& own, const std::vector<Rank>& all, bool together) {
  int neighbours = 0;
  int rivals = 0;
  for (const Rank& other : all) {
    neighbours += other.machine == own.machine ? 1 : 0;
    rivals += other.machine == own.machine && (other.allowed & own.allowed).any() ? 1 : 0;
  }
  const auto allowed = static_cast<int>(own.allowed.count());
  const int quota = own.usable < allowed ? own.usable / neighbours : own.usable;
  const int cores = std::min(quota, std::max(allowed, own.usable) / std::max(rivals, 1));
  return fmt::format("{} {} {}", together ? all.size() : 1, neighbours, std::max(cores, 1));
}

/// Returns this rank's place.
std::string exchange_introductions(mpi::World world, const std::string& own) {
  if (world.rank != 0) {
    mpi::send(0, own);
    return mpi::await().bytes;
  }
  std::vector all(world.size, Rank(own));
  for (int heard = 1; heard < world.size; ++heard) {
    const mpi::Message message = mpi::await();
    all[message.sender] = Rank(message.bytes);
  }
  const bool together = work_together(all);
  for (int rank = 1; rank < world.size; ++rank) mpi::send(rank, place_of(all[rank], all, together));
  return place_of(all[0], all, together);
}

}  // namespace

Ranks meet_ranks(const std::string& job, const std::string& part) {
  const Launch launch = find_launch();
  Ranks ranks{.on_this_machine = launch.on_this_machine, .cores = launch.share_of_cores()};
  if (launch.processes == 1) return ranks;

  // Open MPI may abort, rather than run alone, in a task of srun that offers it nothing.
  const auto world = launch.offers_mpi ? mpi::open() : mpi::World();
  if (world && world->size > 1) {
    std::istringstream(exchange_introductions(*world, introduce(job, part))) >> ranks.size >>
        ranks.on_this_machine >> ranks.cores;
    if (ranks.size > 1) ranks.rank = world->rank;
  } else if (part.empty()) {
    throw InputError(
        !world ? "this program was built without MPI; install libopenmpi-dev and build it again"
               : fmt::format(
                     "the launcher has started {} processes, but MPI sees only this one, so the "
                     "launcher is not that of the MPI library which this program uses{}",
                     launch.processes,
                     launch.offers_mpi ? "" : "; use mpirun, or have srun start them with PMIx"),
        kNoRanks);
  }
  if (ranks.size == 1) mpi::close(0);
  return ranks;
}

}  // namespace fourfold::core
