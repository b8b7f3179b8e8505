#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace fourfold::core {

constexpr std::size_t kKiB = 1024;
constexpr std::size_t kMiB = 1024 * kKiB;
constexpr std::size_t kGiB = 1024 * kMiB;

constexpr int kMostThreads = 4096;

/// The value of an environment variable; empty if it is not set.
std::string_view environment(const char* name);

/// The cores that this process may use, given its affinity mask and its container's quota.
int usable_cores();

/// With OMP_PROC_BIND, OpenMP ties each of its threads to a core, and whatever such a thread starts
/// would be stuck there too. While this lives, the thread has all of the process's cores again.
class UnboundThread {
 public:
  UnboundThread();
  ~UnboundThread();
  UnboundThread(const UnboundThread&) = delete;
  UnboundThread& operator=(const UnboundThread&) = delete;

 private:
  int place_;
};

/// The machine's memory in bytes, or its container's limit if that is lower.
std::size_t usable_memory();

/// Throws MemoryError, which names the setting, if it asks for more than that.
void require_memory(std::string_view setting, std::size_t bytes);

/// The budget for tables and caches where none is given, for one of so many processes.
std::size_t default_memory(int threads, int processes = 1);

/// A size for people to read, such as "1.5 GiB".
std::string describe_size(double bytes);

}  // namespace fourfold::core
