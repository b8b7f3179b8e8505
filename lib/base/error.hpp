#pragma once

#include <stdexcept>

namespace fourfold {

/// A request or a piece of input that cannot be accepted.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A file that cannot be read or written, or whose contents are damaged.
struct FileError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Work that needs more memory than there is.
struct MemoryError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace fourfold
