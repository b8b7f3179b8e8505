#pragma once

// All that is asked of MPI. One thread at a time may call.

#include <optional>
#include <string>

namespace fourfold::core::mailbox {

struct Address {
  int rank = 0;
  int size = 1;
};

struct Letter {
  int sender = 0;
  std::string bytes;
};

bool is_built();
/// Throws InputError in a build without MPI.
Address open();
void send(int rank, const std::string& bytes);
/// A letter from any rank, if one has come.
std::optional<Letter> receive();
/// The next letter, however long it takes.
Letter await();
/// Every rank calls this last, with its exit code. Any but 0 ends all ranks at once.
void close(int exit_code);

}  // namespace fourfold::core::mailbox
