#include "other_programs.hpp"

#include <unistd.h>

#include <cstring>
#include <filesystem>

#include "plumbing/system/launcher.hpp"

namespace fourfold::core {
namespace {

[[noreturn]] void become(const char* name, const char* make_command, char** argv) {
  const auto prefix = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
  const std::string program = prefix / "libexec" / name;
  Console::throw_if_interrupted();
  execv(program.c_str(), argv);
  const int error = errno;
  throw FileError("cannot start " + program + ": " + std::strerror(error) +
                  (error == ENOENT ? std::string("; `") + make_command + "` builds it" : ""));
}

}  // namespace

/// A rank of some other program may run solve by itself, and must not be kept waiting for the rest.
bool is_one_of_ranks(const SolveOptions& options) {
  const Launch launch = find_launch();
  if (launch.processes == 1 || options.shard.count > 1 || options.dry_run || options.as_pons)
    return false;
  return !options.checkpoint.empty() || (launch.offers_mpi && !is_started_by_a_rank());
}

void become_server(char** argv) { become("fourfold-server", "make serve", argv); }
void become_rank(char** argv) { become("fourfold-rank", "make", argv); }

}  // namespace fourfold::core
