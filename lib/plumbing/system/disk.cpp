#include "plumbing/system/disk.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

namespace fourfold::core {

int Disk::open(const std::string& path, int flags) {
  return ::open(path.c_str(), flags | O_CLOEXEC, 0666);
}

ssize_t Disk::write(int descriptor, std::string_view bytes) {
  return ::write(descriptor, bytes.data(), bytes.size());
}

int Disk::truncate(int descriptor, std::uint64_t size) {
  return ftruncate(descriptor, static_cast<off_t>(size));
}

int Disk::sync(int descriptor) { return fsync(descriptor); }

int Disk::rename(const std::string& from, const std::string& to) {
  return std::rename(from.c_str(), to.c_str());
}

Disk*& Disk::in_use() {
  static Disk real;
  static Disk* chosen = &real;
  return chosen;
}

}  // namespace fourfold::core
