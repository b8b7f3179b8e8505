#include "plumbing/jobs/mpi/mailbox.hpp"

#include <thread>

#include "plumbing/jobs/mpi/ranks.hpp"

namespace fourfold::core::mailbox {
constexpr std::chrono::microseconds kPause{200};
}

#ifdef FOURFOLD_HAS_MPI
#include <mpi.h>

namespace fourfold::core::mailbox {

bool is_built() { return true; }

Address open() {
  int level = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &level);
  if (level < MPI_THREAD_SERIALIZED) throw InputError("this MPI library does not support threads");
  Address address;
  MPI_Comm_rank(MPI_COMM_WORLD, &address.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &address.size);
  return address;
}

void send(int rank, const std::string& bytes) {
  // MPI_Send would spin until the letter is taken, on a core that the search needs.
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Isend(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, rank, 0, MPI_COMM_WORLD,
            &request);
  for (int sent = 0;; std::this_thread::sleep_for(kPause)) {
    MPI_Request_get_status(request, &sent, MPI_STATUS_IGNORE);
    if (sent != 0) break;
  }
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

std::optional<Letter> receive() {
  int waiting = 0;
  MPI_Status status;
  // The first probe may only set an arrival in motion.
  for (int attempt = 0; attempt < 2 && waiting == 0; ++attempt) {
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &waiting, &status);
  }
  if (waiting == 0) return std::nullopt;
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  Letter letter{status.MPI_SOURCE, std::string(size, '\0')};
  MPI_Recv(letter.bytes.data(), size, MPI_BYTE, letter.sender, 0, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  return letter;
}

void close(int exit_code) {
  int opened = 0;
  int closed = 0;
  MPI_Initialized(&opened);
  MPI_Finalized(&closed);
  if (opened == 0 || closed != 0) return;
  if (exit_code != 0) MPI_Abort(MPI_COMM_WORLD, exit_code);
  MPI_Finalize();
}

}  // namespace fourfold::core::mailbox

#else

namespace fourfold::core::mailbox {
namespace {

[[noreturn]] void refuse() {
  throw InputError("this program was built without MPI; install libopenmpi-dev and build it again",
                   kNoRanks);
}

}  // namespace

bool is_built() { return false; }
Address open() { refuse(); }
void send(int /*rank*/, const std::string& /*bytes*/) { refuse(); }
std::optional<Letter> receive() { refuse(); }
void close(int /*exit_code*/) {}

}  // namespace fourfold::core::mailbox

#endif

fourfold::core::mailbox::Letter fourfold::core::mailbox::await() {
  for (;; std::this_thread::sleep_for(kPause)) {
    if (auto letter = receive()) return std::move(*letter);
  }
}
