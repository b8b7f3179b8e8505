#pragma once

// All that the cluster asks of MPI. One thread at a time may call.

#include <optional>
#include <string>

namespace fourfold::mailbox {

struct Address {
  int rank = 0;
  int size = 1;
};

struct Letter {
  int sender = 0;
  std::string bytes;
};

/// Throws InputError in a build without MPI.
Address open();
void send(int rank, const std::string& bytes);
/// A letter from any rank, if one has come.
std::optional<Letter> receive();
void close(int exit_code);

}  // namespace fourfold::mailbox
