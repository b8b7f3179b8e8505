#pragma once

#include <string>

#include "plumbing/system/file.hpp"

namespace fourfold::core {

/// A TCP connection to `HOST:PORT`. Throws InputError for another form, and FileError if it fails.
File connect_to(const std::string& address);

}  // namespace fourfold::core
