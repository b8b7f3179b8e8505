#pragma once

// All that is asked of MPI. One thread at a time may call.

#include <optional>
#include <string>

#include "plumbing/base/progress.hpp"

namespace fourfold::core::mpi {

struct World {
  int rank = 0;
  int size = 1;
};

struct Message {
  int sender = 0;
  std::string bytes;
};

/// Nothing in a build without MPI, where no message is ever sent.
std::optional<World> open();
void send(int rank, const std::string& bytes);
/// A message from any rank, if one has come.
std::optional<Message> receive();
/// The next message, however long it takes.
Message await(const Heartbeat& heartbeat = [] {});
/// Every rank calls this last, with its exit code. Any but 0 ends all ranks at once.
void close(int exit_code);

}  // namespace fourfold::core::mpi
