#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <string>

#include "plumbing/base/error.hpp"

namespace fourfold::core {

/// The system refused a call. Unlike damage in a file, that may not happen again.
constexpr Cause kCallFailed{"call failed"};

/// The calls on which the safety of files rests. All of them pass through one object, so that a
/// test can put a failing disk in its place. Each gives -1 and sets `errno` as the system's does.
class Disk {
 public:
  virtual ~Disk() = default;

  virtual int open(const std::string& path, int flags) {
    return ::open(path.c_str(), flags | O_CLOEXEC, 0666);
  }
  virtual ssize_t write(int descriptor, std::string_view bytes) {
    return ::write(descriptor, bytes.data(), bytes.size());
  }
  virtual int truncate(int descriptor, std::uint64_t size) {
    return ftruncate(descriptor, static_cast<off_t>(size));
  }
  virtual int sync(int descriptor) { return fsync(descriptor); }
  virtual int rename(const std::string& from, const std::string& to) {
    return std::rename(from.c_str(), to.c_str());
  }

  /// It may be replaced only while one thread runs.
  static Disk*& in_use() {
    static Disk real;
    static Disk* chosen = &real;
    return chosen;
  }
};

}  // namespace fourfold::core
