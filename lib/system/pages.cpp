#include "system/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <memory>

#include "system/machine.hpp"

#ifdef __linux__
#include <linux/mempolicy.h>
#include <sys/syscall.h>
#endif

namespace fourfold {
namespace {

constexpr std::size_t kHugePage = 2 * kMiB;

/// Both requests are hints: the memory works the same if the system declines them.
void advise([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes,
            [[maybe_unused]] Pages::Placement placement) {
#ifdef __linux__
  madvise(start, bytes, MADV_HUGEPAGE);
  if (placement != Pages::Placement::kInterleaved) return;
  if (access("/sys/devices/system/node/node1", F_OK) != 0) return;
  std::array<unsigned long, 16> nodes{};
  constexpr unsigned long kNodeBits = 8 * sizeof nodes;
  if (syscall(SYS_get_mempolicy, nullptr, nodes.data(), kNodeBits, nullptr, MPOL_F_MEMS_ALLOWED) ==
      0) {
    syscall(SYS_mbind, start, bytes, MPOL_INTERLEAVE, nodes.data(), kNodeBits, 0);
  }
#endif
}

}  // namespace

Pages::Pages(std::size_t bytes, Placement placement)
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
  advise(aligned_, bytes, placement);
}

Pages::~Pages() { munmap(mapping_, mapped_bytes_); }

}  // namespace fourfold
