#include "plumbing/system/pages.hpp"

#include <sys/mman.h>
#ifndef __wasm__
#include <numa.h>
#include <numaif.h>
#endif

#include <memory>

#include "plumbing/system/machine.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kHugePage = 2 * kMiB;

/// A hint, which gives way to a policy that the user has set with numactl.
void interleave([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifndef __wasm__
  int policy = MPOL_DEFAULT;
  if (get_mempolicy(&policy, nullptr, 0, nullptr, 0) != 0 || policy != MPOL_DEFAULT) return;
  // numa_interleave_memory would print a message if the system declined.
  mbind(start, bytes, MPOL_INTERLEAVE, numa_all_nodes_ptr->maskp, numa_all_nodes_ptr->size + 1, 0);
#endif
}

}  // namespace

Pages::Pages(std::size_t bytes)
    : mapped_bytes_(bytes + kHugePage),
      mapping_(
          mmap(nullptr, mapped_bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)),
      aligned_(mapping_) {
  if (mapping_ == MAP_FAILED) {
    throw MemoryError("cannot reserve " + describe_size(static_cast<double>(bytes)) + " of memory",
                      kMemoryRefused);
  }
  std::size_t space = mapped_bytes_;
  std::align(kHugePage, bytes, aligned_, space);
  madvise(aligned_, bytes, MADV_HUGEPAGE);
  interleave(aligned_, bytes);
}

Pages::~Pages() { munmap(mapping_, mapped_bytes_); }

}  // namespace fourfold::core
