#pragma once

#include <cstddef>

#include "plumbing/base/error.hpp"

namespace fourfold::core {

constexpr Cause kMemoryRefused{"memory refused"};

/// Zeroed memory for a table that all threads use: on huge pages where the system has them, and
/// spread over the NUMA nodes. A page costs nothing until first used.
class Pages {
 public:
  explicit Pages(std::size_t bytes);
  ~Pages();
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;

  template <class T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(aligned_);
  }

 private:
  std::size_t mapped_bytes_;
  void* mapping_;
  void* aligned_;
};

}  // namespace fourfold::core
