#pragma once

#include <stdexcept>

#include "fourfold/export.h"

namespace fourfold::v1 {

/// Besides these, any call may throw std::bad_alloc.
struct FOURFOLD_EXPORT Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// An illegal move, an impossible board, or a request that makes no sense.
struct FOURFOLD_EXPORT InputError : Error {
  using Error::Error;
};

/// A file cannot be read or written, or is damaged.
struct FOURFOLD_EXPORT FileError : Error {
  using Error::Error;
};

/// The work needs more memory than there is.
struct FOURFOLD_EXPORT MemoryError : Error {
  using Error::Error;
};

/// An observer has returned false.
struct FOURFOLD_EXPORT Cancelled : Error {
  using Error::Error;
};

}  // namespace fourfold::v1
