#include "plumbing/jobs/mpi/ranks.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "plumbing/base/bytes.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/base/version.hpp"
#include "plumbing/jobs/mpi/mailbox.hpp"
#include "plumbing/system/launcher.hpp"
#include "plumbing/system/machine.hpp"

// Each rank greets rank 0, which answers with how they will work. Plain letters serve where MPI's
// collective calls would hang, as they do with a rank of a release that makes none.

namespace fourfold::core {
namespace {

constexpr Signature kGreetingSignature{"MPI", 1};

struct Greeting {
  std::string job;
  std::string part;
  std::string machine;
  std::string cores;  ///< A byte for each of the machine's, which is 1 if this rank may use it.

  [[nodiscard]] bool shares_cores_with(const Greeting& other) const {
    for (std::size_t core = 0; core < std::min(cores.size(), other.cores.size()); ++core) {
      if (cores[core] != 0 && other.cores[core] != 0) return true;
    }
    return false;
  }
};

Greeting own_greeting(const std::string& job, const std::string& part) {
  std::array<char, 256> machine{};
  gethostname(machine.data(), machine.size() - 1);
  Greeting greeting{fmt::format("{}, in fourfold {}", job, version()), part, machine.data()};
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  for (int core = 0; core < CPU_SETSIZE; ++core)
    greeting.cores += CPU_ISSET(core, &allowed) ? '\1' : '\0';
  return greeting;
}

std::string encode_greeting(const Greeting& greeting) {
  ByteWriter out;
  kGreetingSignature.write(out);
  for (const std::string& field : {greeting.job, greeting.part, greeting.machine, greeting.cores}) {
    out.put_varint(field.size());
    out.put_bytes(field);
  }
  return out.bytes();
}

Greeting decode_greeting(const mailbox::Letter& letter) {
  try {
    ByteReader in(letter.bytes);
    kGreetingSignature.check(in);
    const auto field = [&] { return std::string(in.take(in.get_varint())); };
    return {field(), field(), field(), field()};
  } catch (const FormatError&) {
    throw InputError(fmt::format("rank {} runs another release than rank 0", letter.sender));
  }
}

/// Whether the ranks work together.
bool compare_jobs(const std::vector<Greeting>& all) {
  std::set<std::string> parts;
  for (std::size_t rank = 0; rank < all.size(); ++rank) {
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

/// On rank 0. Returns its own answer.
std::string answer_greetings(const Greeting& own, int size) {
  std::vector<Greeting> all(size, own);
  for (int heard = 1; heard < size; ++heard) {
    const mailbox::Letter letter = mailbox::await();
    all[letter.sender] = decode_greeting(letter);
  }
  const bool together = compare_jobs(all);
  for (int rank = size - 1;; --rank) {
    int neighbours = 0;
    int rivals = 0;
    for (const Greeting& other : all) {
      if (other.machine != all[rank].machine) continue;
      ++neighbours;
      if (other.shares_cores_with(all[rank])) ++rivals;
    }
    ByteWriter answer;
    for (const int field : {together ? 1 : 0, neighbours, std::max(rivals, 1)})
      answer.put(field, 4);
    if (rank == 0) return answer.bytes();
    mailbox::send(rank, answer.bytes());
  }
}

/// Ranks divide the cores to which several are bound, and a container's quota.
int share_of_cores(const Greeting& own, int neighbours, int rivals) {
  const auto allowed = static_cast<int>(std::count(own.cores.begin(), own.cores.end(), '\1'));
  const int usable = usable_cores();
  return std::max(
      1, usable < allowed ? std::min(usable / neighbours, allowed / rivals) : usable / rivals);
}

}  // namespace

Ranks meet_ranks(const std::string& job, const std::string& part) {
  const Launch launch = find_launch();
  const Ranks alone{.on_this_machine = launch.on_this_machine, .cores = launch.share_of_cores()};
  if (launch.processes == 1 || (!mailbox::is_built() && !part.empty())) return alone;

  // Open MPI may abort, rather than run alone, in a task of srun that offers it nothing.
  const mailbox::Address address = launch.offers_mpi ? mailbox::open() : mailbox::Address{0, 1};
  if (address.size == 1) {
    mailbox::close(0);
    if (!part.empty()) return alone;
    throw InputError(
        fmt::format("the launcher has started {} processes, but MPI sees only this one, so the "
                    "launcher is not that of the MPI library which this program uses{}",
                    launch.processes,
                    launch.offers_mpi ? "" : "; use mpirun, or have srun start them with PMIx"),
        kNoRanks);
  }
  const Greeting own = own_greeting(job, part);
  if (address.rank != 0) mailbox::send(0, encode_greeting(own));
  const std::string answer =
      address.rank == 0 ? answer_greetings(own, address.size) : mailbox::await().bytes;
  ByteReader in(answer);
  const bool together = in.get(4) != 0;
  const auto on_this_machine = static_cast<int>(in.get(4));
  const int cores = share_of_cores(own, on_this_machine, static_cast<int>(in.get(4)));
  if (together) return {address.rank, address.size, on_this_machine, cores};
  mailbox::close(0);
  return {0, 1, on_this_machine, cores};
}

}  // namespace fourfold::core
