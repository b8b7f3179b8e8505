#include "plumbing/jobs/mpi/messages.hpp"

#ifdef FOURFOLD_HAS_MPI
#include <mpi.h>
#endif

#include <thread>

#include "plumbing/base/error.hpp"

namespace fourfold::core::mpi {

/// MPI's own ways of waiting would spin, on a core that the search needs.
constexpr std::chrono::microseconds kPause{200};

Message await(const Heartbeat& heartbeat) {
  for (;; std::this_thread::sleep_for(kPause)) {
    heartbeat();
    if (auto message = receive()) return std::move(*message);
  }
}

#ifdef FOURFOLD_HAS_MPI

std::optional<World> open() {
  int level = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &level);
  if (level < MPI_THREAD_SERIALIZED) throw InputError("this MPI library does not support threads");
  World world;
  MPI_Comm_rank(MPI_COMM_WORLD, &world.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &world.size);
  return world;
}

void send(int rank, const std::string& bytes) {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Isend(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, rank, 0, MPI_COMM_WORLD,
            &request);
  for (int sent = 0;; std::this_thread::sleep_for(kPause)) {
    MPI_Request_get_status(request, &sent, MPI_STATUS_IGNORE);
    if (sent != 0) break;
  }
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

std::optional<Message> receive() {
  int waiting = 0;
  MPI_Status status;
  // The first probe may only set an arrival in motion.
  for (int attempt = 0; attempt < 2 && waiting == 0; ++attempt)
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &waiting, &status);
  if (waiting == 0) return std::nullopt;
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  Message message{status.MPI_SOURCE, std::string(size, '\0')};
  MPI_Recv(message.bytes.data(), size, MPI_BYTE, message.sender, 0, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  return message;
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

#else

std::optional<World> open() { return std::nullopt; }
void send(int /*rank*/, const std::string& /*bytes*/) {}
std::optional<Message> receive() { return std::nullopt; }
void close(int /*exit_code*/) {}

#endif

}  // namespace fourfold::core::mpi
