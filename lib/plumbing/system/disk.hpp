#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "plumbing/base/error.hpp"

namespace fourfold::core {

/// The system refused a call. Unlike damage in a file, that may not happen again.
constexpr Cause kCallFailed{"call failed"};

/// The calls on which the safety of files rests. All of them pass through one object, so that a
/// test can put a failing disk in its place. Each gives -1 and sets `errno` as the system's does.
class Disk {
 public:
  virtual ~Disk() = default;

  virtual int open(const std::string& path, int flags);
  virtual ssize_t write(int descriptor, std::string_view bytes);
  virtual int truncate(int descriptor, std::uint64_t size);
  virtual int sync(int descriptor);
  virtual int rename(const std::string& from, const std::string& to);

  /// It may be replaced only while one thread runs.
  static Disk*& in_use();
};

}  // namespace fourfold::core
