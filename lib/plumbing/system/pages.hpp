#pragma once

#include <cstddef>

#include "plumbing/base/error.hpp"

namespace fourfold::core {

constexpr Cause kMemoryRefused{"memory refused"};

/// Zeroed memory, on huge pages where the system has them. A page costs nothing until first used.
class Pages {
 public:
  enum class Placement {
    kNearFirstUser,  ///< For one thread's data.
    kInterleaved,    ///< Spread over the NUMA nodes, for data that all threads use.
  };

  Pages(std::size_t bytes, Placement placement);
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
